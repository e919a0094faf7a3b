// The functions that a caller uses.
import { evidenceTerms } from "./evidence.js";
import { evaluateCase } from "./result.js";
import { UNREAD, nameFinder } from "./spelling.js";
import { normalise, viewWeights } from "./views.js";

/**
 * Returns a function that puts a pattern's answers in the order of `names`. Answers with other names are ignored.
 * @param {string[]} names
 * @returns {(pattern: Pattern) => Answers}
 */
export function patternReader(names) {
  const find = nameFinder(names);
  return (pattern) => {
    if (typeof pattern === "string") return [pattern];
    if (Array.isArray(pattern) || ArrayBuffer.isView(pattern)) return /** @type {Answers} */ (pattern);
    const byName = /** @type {Record<string, unknown>} */ (pattern ?? {});
    const answers = new Array(names.length);
    for (const name of Object.keys(byName)) answers[find(name) ?? names.length] = byName[name];
    return answers;
  };
}

/**
 * Throws unless a caller's priors or costs can be used.
 * @param {number[]} weights
 * @param {number} length
 */
function checkWeights(weights, length) {
  if (weights.length !== length || !weights.every((weight) => weight >= 0 && weight < Infinity)) {
    throw new RangeError(`priors and costs are each an array of ${length} numbers, none negative`);
  }
}

/**
 * Returns the object that NAME.js exports. interpreter.d.ts.jinja describes it.
 * @param {Engine} engine
 */
export function interpreter(engine) {
  const { model } = engine;
  const { outcomes } = model;
  const predictors = model.predictors.map(({ name }) => name);
  const focus = outcomes[model.focus ?? -1] ?? null;
  const settings = Object.fromEntries((model.settings ?? []).map(({ name, priors }) => [name, priors]));
  const { takesTokens, givesScores } = engine.scorers[0] ?? {};
  const readPattern = patternReader(predictors);
  const logs = new Float64Array(outcomes.length);
  const logWeights = viewWeights(model.priors, model.costs).adjusted;

  /**
   * Returns a pattern's answers in order. For a model of tokens, an array is the tokens of its one answer.
   * @param {Pattern} pattern
   */
  function answersIn(pattern) {
    return takesTokens && Array.isArray(pattern) ? [pattern] : readPattern(pattern);
  }

  /**
   * Returns an object with each value under its outcome's name.
   * @param {ArrayLike<number>} values
   */
  function byOutcome(values) {
    return Object.fromEntries(outcomes.map((outcome, index) => [outcome, values[index]]));
  }

  /**
   * Returns the adjusted view alone, or null if every outcome is ruled out.
   * @param {Pattern} pattern
   */
  function interpret(pattern) {
    engine.logLikelihood(answersIn(pattern), logs);
    return normalise(logs, logWeights);
  }

  /**
   * Returns the decision, the three views, and the log-likelihood that each answer added.
   * @param {Pattern} pattern
   * @param {{priors?: number[], costs?: number[]}} [options]
   */
  function explain(pattern, options) {
    const priors = options?.priors ?? model.priors;
    const costs = options?.costs ?? model.costs;
    checkWeights(priors, outcomes.length);
    checkWeights(costs, outcomes.length);
    const answers = Array.from(answersIn(pattern));
    const result = evaluateCase(engine, answers, { priors, costs });
    const { logs, states, views, decision } = result;
    const unread = predictors.filter((_, question) => states[question] === UNREAD);
    const remarks = { ignored: unread, ...engine.guide?.(answers, result), ...engine.doubts?.(answers) };
    const marginals = engine.marginals && { marginals: engine.marginals(answers, priors) };
    if (!outcomes.length) return { ...marginals, ...remarks };
    const terms = evidenceTerms(engine, answers);
    return {
      decision: views && outcomes[decision],
      likelihood: views && byOutcome(views.likelihood),
      posterior: views && byOutcome(views.posterior),
      adjusted: views && byOutcome(views.adjusted),
      ...(givesScores && { scores: views && byOutcome(logs.map(Math.exp)) }),
      ...engine.totals?.(views),
      ...marginals,
      ...remarks,
      contributions: Object.fromEntries(terms.map((term) => [predictors[term.question], byOutcome(term.logs)])),
    };
  }

  const { marginals, likeliest } = engine;
  return { outcomes, predictors, focus, settings, interpret, explain, ...(marginals && { marginals, likeliest }) };
}
