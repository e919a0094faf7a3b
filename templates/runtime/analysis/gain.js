// How much each open question is expected to tell: the mutual information of its answer and the outcome, in bits.
import { BLANK } from "../spelling.js";
import { indicesWhere, sumOf } from "../sums.js";

/**
 * What only some models need, so that other pages do not carry it: `normalGain` for questions with normal curves, and
 * `inferTables` for a network.
 * @typedef {{normalGain?: typeof normalGain, inferTables?: typeof inferTables}} GainMethods
 */

/** The heights of a normal curve at the 13 points that `normalGain` visits sum to 1 over this. */
const POINT_WEIGHT = 0.1997;

/**
 * Returns the gain of a question with attributes.
 * @param {number[][]} table P(attribute | outcome), as [attribute][outcome].
 * @param {number[]} outcomes Those that are in contention.
 * @param {number[]} chances By outcome. Those in contention sum to 1.
 */
export function discreteGain(table, outcomes, chances) {
  let gain = 0;
  for (const row of table) {
    let overall = 0;
    for (const outcome of outcomes) overall += chances[outcome] * row[outcome];
    for (const outcome of outcomes) {
      if (row[outcome] > 0) gain += chances[outcome] * row[outcome] * Math.log2(row[outcome] / overall);
    }
  }
  return gain;
}

/**
 * Returns the gain of a question with normal curves, by numerical integration over each curve. It serves lognormal
 * curves too, as a change of scale leaves mutual information the same.
 * @param {NormalPredictor} predictor
 * @param {number[]} outcomes
 * @param {number[]} chances
 */
export function normalGain({ mean, sd }, outcomes, chances) {
  let gain = 0;
  for (const outcome of outcomes) {
    for (let z = -3; z <= 3; z += 0.5) {
      const value = mean[outcome] + z * sd[outcome];
      let overall = 0;
      for (const other of outcomes) {
        overall += (chances[other] * Math.exp(-0.5 * ((value - mean[other]) / sd[other]) ** 2)) / sd[other];
      }
      const height = Math.exp(-0.5 * z * z);
      gain += chances[outcome] * height * POINT_WEIGHT * Math.log2(height / sd[outcome] / overall);
    }
  }
  return gain;
}

/**
 * Returns a function that gives a predictor's P(attribute | outcome) in a network. There the answers so far change
 * what each outcome predicts, so the tables are inferred afresh.
 * @param {Engine} engine
 * @param {{answers: string[], priors: number[]}} choices
 * @param {number[]} outcomes
 * @returns {(predictor: DiscretePredictor) => number[][]}
 */
export function inferTables({ model, marginals }, { answers, priors }, outcomes) {
  const evidence = Object.fromEntries(model.predictors.map(({ name }, question) => [name, answers[question]]));
  /** @type {(Marginals | null | undefined)[]} */
  const given = [];
  for (const outcome of outcomes) {
    given[outcome] = marginals?.({ ...evidence, [String(model.outcome)]: model.outcomes[outcome] }, priors);
  }
  return ({ name, attributes }) => attributes.map((state) => given.map((nodes) => nodes?.[name][state] ?? NaN));
}

/**
 * Returns each question's gain. It is 0 for one that is answered, is no evidence, or has neither attributes nor curves.
 * @param {Engine} engine
 * @param {Question[]} questions
 * @param {{answers: string[], priors: number[]}} choices The reader's.
 * @param {Result} result Of those choices.
 * @param {GainMethods} methods
 */
export function expectedGains(engine, questions, choices, { views, states }, methods = {}) {
  if (!views) return [];
  const { posterior } = views;
  // Only the likeliest outcomes are in contention, which keeps large models quick.
  const possible = indicesWhere(posterior, (chance) => chance > 1e-6);
  possible.sort((a, b) => posterior[b] - posterior[a]);
  const outcomes = possible.slice(0, questions.length > 200 ? 8 : 24);
  const total = sumOf(outcomes.map((outcome) => posterior[outcome]));
  const chances = posterior.map((chance) => chance / total);
  /** @param {number[][]} table */
  const gainOf = (table) => discreteGain(table, outcomes, chances);
  const weighed = engine.weighGains?.(states, gainOf);
  const tableOf = methods.inferTables?.(engine, choices, outcomes);
  return engine.model.predictors.map((predictor, question) => {
    const { family } = questions[question];
    if (states[question] !== BLANK || engine.model.rules?.idle.includes(question)) return 0;
    const { estimateGain } = engine.scorers[question];
    if (estimateGain) return estimateGain(gainOf);
    if (weighed) return weighed[question];
    if (family === "normal") {
      return methods.normalGain?.(/** @type {NormalPredictor} */ (predictor), outcomes, chances) ?? 0;
    }
    if (family !== "discrete") return 0;
    const discrete = /** @type {DiscretePredictor} */ (predictor);
    return gainOf(tableOf?.(discrete) ?? discrete.probabilities);
  });
}
