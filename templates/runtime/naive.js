// Naive Bayes: each answer adds its own log-likelihood.
import { makeScorers, scoreEach } from "./scorers.js";

/**
 * Returns the engine of a textbook model.
 * @param {CompiledModel} model
 * @param {Kinds} kinds
 * @returns {Engine}
 */
export function naiveBayes(model, kinds) {
  const scorers = makeScorers(model, kinds);
  return {
    model,
    scorers,
    logLikelihood(answers, logs, states) {
      logs.fill(0);
      for (let question = 0; question < scorers.length; question++) {
        const state = scorers[question].add(answers[question], logs);
        if (states) states[question] = state;
      }
    },
    contributions: (answers) => scoreEach(scorers, answers, model.outcomes.length),
  };
}
