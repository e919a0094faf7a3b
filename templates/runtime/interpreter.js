// Log-likelihoods and log weights to probabilities that sum to 1, or null if every outcome is ruled out.
/** @param {ArrayLike<number>} logs @param {ArrayLike<number>} logWeights @param {number} temperature */
function normalised(logs, logWeights, temperature) {
  /** @type {number[]} */
  const result = new Array(logs.length);
  let top = -Infinity;
  let total = 0;
  for (let o = 0; o < logs.length; o++) top = Math.max(top, (result[o] = logs[o] / temperature + logWeights[o]));
  if (!Number.isFinite(top)) return null;
  for (let o = 0; o < logs.length; o++) total += result[o] = Math.exp(result[o] - top);
  for (let o = 0; o < logs.length; o++) result[o] /= total;
  return result;
}

// The index of the most probable outcome. A tie goes to the first in alphabetical order.
/** @param {number[]} adjusted @param {CompiledModel} model */
function decide(adjusted, model) {
  const top = Math.max(...adjusted);
  return model.tieOrder.find((o) => adjusted[o] >= top - 1e-12) ?? -1;
}

// A pattern is an array in the order of `names`, or an object by name.
/** @param {string[]} names @returns {(pattern: Pattern) => ArrayLike<any>} */
function inOrder(names) {
  const find = matcher(names);
  return (pattern) => {
    if (typeof pattern === "string") return [pattern];
    if (Array.isArray(pattern) || ArrayBuffer.isView(pattern)) return /** @type {any[]} */ (pattern);
    const answers = new Array(names.length);
    for (const name of Object.keys(pattern ?? {})) answers[find(name) ?? names.length] = /** @type {any} */ (pattern)[name];
    return answers;
  };
}

/** @param {CompiledModel} model @param {Engine} engine */
function interpreter(model, engine) {
  const { outcomes, temperature } = model;
  const predictors = model.predictors.map(({ name }) => name);
  const { takesTokens, givesScores } = engine.scorers[0] ?? {};
  const ordered = inOrder(predictors);
  /** @param {Pattern} pattern */
  const answersIn = (pattern) => (takesTokens && Array.isArray(pattern) ? [pattern] : ordered(pattern));
  const logs = new Float64Array(outcomes.length);
  const logWeights = outcomes.map((_, o) => Math.log(model.priors[o] * model.costs[o]));
  /** @param {ArrayLike<number> | null} values */
  const byOutcome = (values) => values && Object.fromEntries(outcomes.map((outcome, o) => [outcome, values[o]]));

  // The probability of each outcome, weighted by its prior and its cost. Null if all are ruled out.
  /** @param {Pattern} pattern */
  function interpret(pattern) {
    engine.weigh(answersIn(pattern), logs);
    return normalised(logs, logWeights, temperature);
  }

  // The decision, the three views, and the log-likelihood that each answer added.
  /** @param {Pattern} pattern @param {{priors?: number[], costs?: number[]}} [options] */
  function explain(pattern, options) {
    const [priors, costs] = [options?.priors ?? model.priors, options?.costs ?? model.costs];
    for (const weights of [priors, costs]) {
      if (weights.length !== outcomes.length || !weights.every((weight) => weight >= 0 && weight < Infinity)) {
        throw new RangeError(`priors and costs are each an array of ${outcomes.length} numbers, none negative`);
      }
    }
    const answers = answersIn(pattern);
    const used = new Int32Array(predictors.length);
    engine.weigh(answers, logs, used);
    const ignored = predictors.filter((_, p) => used[p] === UNREAD);
    const marginals = engine.marginals && { marginals: engine.marginals(predictors.map((_, p) => answers[p]), priors) };
    if (!outcomes.length) return { ...marginals, ignored };
    /** @param {(o: number) => number} weight */
    const view = (weight) => normalised(logs, outcomes.map((_, o) => Math.log(weight(o))), temperature);
    const adjusted = view((o) => priors[o] * costs[o]);
    const added = engine.contributions(answers).map((each) => each && each.map((log) => log / temperature));
    return {
      decision: adjusted && outcomes[decide(adjusted, model)],
      likelihood: adjusted && byOutcome(view(() => 1)),
      posterior: adjusted && byOutcome(view((o) => priors[o])),
      adjusted: byOutcome(adjusted),
      ...(givesScores && { scores: adjusted && byOutcome(logs.map(Math.exp)) }),
      ...marginals,
      ignored,
      contributions: Object.fromEntries(predictors.flatMap((name, p) => (added[p] ? [[name, byOutcome(added[p])]] : []))),
    };
  }

  return { outcomes, predictors, interpret, explain, ...(engine.marginals && { marginals: engine.marginals }) };
}
