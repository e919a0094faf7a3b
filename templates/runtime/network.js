// A Bayesian network: the answers are evidence, and a junction tree combines them.
import { junctionTree } from "./junction.js";
import { makeScorers } from "./scorers.js";
import { BLANK, UNREAD, nameFinder } from "./spelling.js";
import { uncertainLocator } from "./uncertain.js";

/** @import {NodeLikelihood} from "./junction.js" */

/**
 * Returns the engine of a network. It can also give every node's chances, and the likeliest state of all.
 * @param {CompiledModel} model
 * @param {Kinds} kinds
 * @returns {Engine}
 */
export function bayesianNetwork(model, kinds) {
  const network = /** @type {CompiledNetwork} */ (model.network);
  const { nodes } = network;
  const tree = junctionTree(network);
  const names = nodes.map(({ name }) => name);
  const findNode = nameFinder(names);
  const outcomeNode = model.outcomes.length ? names.indexOf(model.outcome ?? "") : -1;
  const questionNodes = model.predictors.map(({ name }) => findNode(name) ?? -1);
  const scorers = makeScorers(model, kinds);
  const findOutcome = nameFinder(model.outcomes);
  const outcomeReader = uncertainLocator((answer) => findOutcome(answer) ?? UNREAD, model.outcomes.length);
  const readers = nodes.map(() => outcomeReader);
  scorers.forEach(({ locate, stateWeights }, question) => {
    if (locate && stateWeights) readers[questionNodes[question]] = { locate, stateWeights };
  });
  const observed = new Int32Array(nodes.length).fill(BLANK);
  /** @type {NodeLikelihood[]} The uncertain answers. */
  let likelihoods = [];
  // The outcome's distribution in the network's own tables, before any answer.
  const baseline = outcomeNode < 0 ? [] : Array.from(tree.marginal(observed, outcomeNode) ?? []);
  // Copying a ready-made object is much faster than building one, and keeps a name such as __proto__ a plain key.
  const blankNodes = nodes.map(({ states }) => Object.fromEntries(states.map((state) => [state, 0.5])));
  const blankMarginals = Object.fromEntries(names.map((name, node) => [name, blankNodes[node]]));

  function clearEvidence() {
    observed.fill(BLANK);
    likelihoods = [];
  }

  /**
   * Enters an answer as evidence. Returns what its scorer's `locate` does.
   * @param {number} node
   * @param {unknown} answer
   */
  function observe(node, answer) {
    const { locate, stateWeights } = readers[node];
    const state = locate(answer);
    if (state < stateWeights.length) observed[node] = Math.max(state, BLANK);
    else likelihoods.push({ node, weights: stateWeights.slice() });
    return state;
  }

  /**
   * Replaces the evidence by a pattern's. By name, the outcome's node may be observed too.
   * @param {Pattern} pattern
   * @param {ArrayLike<number>} priors They enter as a likelihood that swaps the network's own priors for them.
   */
  function observePattern(pattern, priors) {
    clearEvidence();
    if (outcomeNode >= 0) {
      const weights = baseline.map((share, outcome) => share && priors[outcome] / share);
      likelihoods.push({ node: outcomeNode, weights });
    }
    if (Array.isArray(pattern)) {
      questionNodes.forEach((node, question) => observe(node, pattern[question]));
      return;
    }
    const byName = /** @type {Record<string, unknown>} */ (pattern ?? {});
    for (const name of Object.keys(byName)) {
      const node = findNode(name);
      if (node !== undefined) observe(node, byName[name]);
    }
  }

  /**
   * Writes in `logs`, and returns, the log-likelihood of the evidence so far.
   * @param {Float64Array} logs
   */
  function observedLogs(logs = new Float64Array(baseline.length)) {
    const marginal = outcomeNode < 0 ? null : tree.marginal(observed, outcomeNode, likelihoods);
    for (let outcome = 0; outcome < logs.length; outcome++) {
      logs[outcome] = marginal && baseline[outcome] ? Math.log(marginal[outcome] / baseline[outcome]) : -Infinity;
    }
    return logs;
  }

  /**
   * Returns the tree's flat marginals by node and state.
   * @param {Float64Array} flat
   */
  function nameMarginals(flat) {
    const marginals = { ...blankMarginals };
    let at = 0;
    for (let node = 0; node < nodes.length; node++) {
      const marginal = { ...blankNodes[node] };
      for (const state of nodes[node].states) marginal[state] = flat[at++];
      marginals[names[node]] = marginal;
    }
    return marginals;
  }

  return {
    model,
    scorers,
    logLikelihood(answers, logs, states) {
      clearEvidence();
      questionNodes.forEach((node, question) => {
        const state = observe(node, answers[question]);
        if (states) states[question] = state;
      });
      observedLogs(logs);
    },
    contributions(answers) {
      // Answers overlap in a network, so each is credited with what it adds to those before it.
      clearEvidence();
      /** @type {Float64Array} */
      let before = new Float64Array(baseline.length);
      return questionNodes.map((node, question) => {
        if (observe(node, answers[question]) < 0) return null;
        const after = observedLogs();
        const added = after.map((log, outcome) => (before[outcome] === -Infinity ? 0 : log - before[outcome]));
        before = after;
        return added;
      });
    },
    marginals(pattern, priors = model.priors) {
      observePattern(pattern, priors);
      const flat = tree.propagate(observed, likelihoods);
      return flat && nameMarginals(flat);
    },
    infer(evidence, priors) {
      observePattern({}, priors);
      const flat = tree.propagate(observed, [...likelihoods, ...evidence]);
      return flat && nodes.map(({ states }, node) => states.map((_, state) => flat[tree.offsets[node] + state]));
    },
    inferNode(evidence, node, priors) {
      observePattern({}, priors);
      return [...(tree.marginal(observed, node, [...likelihoods, ...evidence]) ?? [])];
    },
    likeliest(pattern, priors = model.priors) {
      observePattern(pattern, priors);
      const best = tree.likeliest(observed, likelihoods);
      if (!best) return null;
      const states = Object.fromEntries(nodes.map(({ name, states }, node) => [name, states[best.states[node]]]));
      return { states, probability: best.probability };
    },
  };
}
