// The reader's case as a network sees it: evidence on nodes, and the chances that follow.
import { findConflict } from "../runtime/analysis/possible.js";
import { UNREAD, nameFinder } from "../runtime/spelling.js";
import { indicesWhere } from "../runtime/sums.js";
import { uncertainLocator } from "../runtime/uncertain.js";
import { one } from "./dom.js";

/** The outcome is no question, so evidence on it is kept among the state's extras, under this key. */
const SUPPOSED = "supposed";

/**
 * Returns the one state that some evidence allows, or -1 if it is uncertain or there is none.
 * @param {NodeEvidence} [evidence]
 */
export function observedState(evidence) {
  const allowed = indicesWhere(evidence?.weights ?? [], Boolean);
  return allowed.length === 1 ? allowed[0] : -1;
}

/**
 * Returns a function that gives an answer's weight for each of a node's states, or null if it tells nothing.
 * @param {App} app
 * @param {NetworkNode} node
 * @returns {(answer: string) => number[] | null}
 */
function weightReader({ engine }, { question, states }) {
  const findState = nameFinder(states);
  const ownReader = uncertainLocator((answer) => findState(answer) ?? UNREAD, states.length);
  const { locate, stateWeights } = { ...ownReader, ...engine.scorers[question] };
  return (answer) => {
    const found = answer ? locate(answer) : -1;
    if (found < 0) return null;
    return found === states.length ? [...stateWeights] : states.map((_, state) => Number(state === found));
  };
}

/**
 * Names a piece of evidence, as in "Rash: yes", "Cap: red or orange" or "Rash: yes ×0.8, no ×0.2".
 * @param {App} app
 * @param {NetworkNode} node
 * @param {ArrayLike<number>} weights
 */
function describeWeights({ say, number }, { label, labels }, weights) {
  const allowed = indicesWhere(weights, Boolean);
  const areEven = allowed.every((state) => weights[state] === weights[allowed[0]]);
  if (areEven) return `${label}: ${allowed.map((state) => labels[state]).join(` ${say("graph.or")} `)}`;
  const parts = allowed.map((state) => `${labels[state]} ×${number(weights[state], 3)}`);
  return `${label}: ${parts.join(", ")}`;
}

/**
 * Returns a network's nodes, and the functions that read and change the evidence on them.
 * @param {App} app
 */
export function startNetworkCase(app) {
  const { state, data } = app;
  const compiled = /** @type {CompiledNetwork} */ (app.model.network).nodes;
  /** @type {NetworkNode[]} */
  const nodes = (data.nodes ?? []).map((description, index) => ({ ...compiled[index], ...description, index }));
  const readers = nodes.map((node) => weightReader(app, node));
  /** @type {Beliefs | undefined} */
  let beliefs;
  let beliefsKey = ""; // The answers and priors that `beliefs` goes with.

  /** @param {NodeEvidence[]} evidence */
  const infer = (evidence) => app.engine.infer?.(evidence, state.priors) ?? null;

  /** @param {NodeEvidence[]} evidence @param {number} node */
  const inferNode = (evidence, node) => app.engine.inferNode?.(evidence, node, state.priors) ?? [];

  /** Returns the answer that counts for each node. */
  function listAnswers() {
    const { counted } = app.engine.sift?.(app.counted) ?? app;
    return nodes.map(({ question }) => String((question < 0 ? state.extras[SUPPOSED] : counted[question]) ?? ""));
  }

  /**
   * Returns the evidence that some answers give. A blank or unread answer gives none.
   * @param {string[]} answers By node.
   */
  function readEvidence(answers) {
    return answers.flatMap((answer, node) => {
      const weights = readers[node](answer);
      return weights ? { node, weights } : [];
    });
  }

  /** Returns the current beliefs. They are worked out once for each change, whichever section asks first. */
  function currentBeliefs() {
    const answers = listAnswers();
    const wanted = JSON.stringify([answers, state.priors]);
    if (beliefs && wanted === beliefsKey) return beliefs;
    const evidence = readEvidence(answers);
    const before = infer([]) ?? [];
    const after = infer(evidence);
    const suspects = after ? [] : evidence.map(({ node }) => node);
    const culprits = findConflict(answers, suspects, (fewer) => infer(readEvidence(fewer)));
    const conflict = evidence.filter(({ node }) => culprits.includes(node));
    const previous = beliefs?.after ?? beliefs?.previous ?? before;
    beliefsKey = wanted;
    beliefs = { evidence, before, after, previous, conflict };
    return beliefs;
  }

  /**
   * Enters an answer on a node, or takes its evidence back if the answer is "".
   * @param {NetworkNode} node
   * @param {string} answer
   */
  function enter({ question }, answer) {
    if (question >= 0) app.answer(question, answer);
    else app.set({ extras: { ...state.extras, [SUPPOSED]: answer } });
  }

  /** @param {NodeEvidence} evidence */
  const describe = ({ node, weights }) => describeWeights(app, nodes[node], weights);

  /** Returns a sentence that names the evidence which is impossible together, or "" if there is none. */
  function describeConflict() {
    const { after, conflict } = currentBeliefs();
    return after ? "" : app.say("graph.impossible", { answers: app.list(conflict.map(describe), 12) });
  }

  /** Returns the most probable state of all nodes together, or nothing if the evidence is impossible. */
  function findScenario() {
    const pairs = listAnswers().map((answer, node) => [nodes[node].name, answer]);
    const best = app.engine.likeliest?.(Object.fromEntries(pairs), state.priors);
    return best && { ...best, states: nodes.map(({ name, states }) => states.indexOf(best.states[name])) };
  }

  /** Returns the nodes that may be suggested: those that the form asks now, that have no answer, and that would count. */
  function listOpenNodes() {
    const closed = app.engine.sift?.(app.counted).closed ?? [];
    const barred = [...closed, ...(app.model.rules?.idle ?? [])];
    return nodes.filter(
      ({ question, isAsked }) => isAsked && app.result.states[question] < 0 && !barred.includes(question),
    );
  }

  const outcome = nodes.find(({ question }) => question < 0);
  if (outcome) {
    one(app.root, "[data-clear]").addEventListener("click", () => enter(outcome, ""));
    app.notes.push(() => {
      const supposed = currentBeliefs().evidence.find(({ node }) => node === outcome.index);
      return supposed ? app.say("graph.supposed", { answer: describe(supposed) }) : "";
    });
  }
  return {
    nodes,
    outcome,
    infer,
    inferNode,
    currentBeliefs,
    enter,
    describe,
    describeConflict,
    findScenario,
    listOpenNodes,
  };
}

/**
 * Returns the case that a calculator's sections share.
 * @param {App} app
 * @returns {NetworkCase}
 */
export function shareNetworkCase(app) {
  app.network ??= startNetworkCase(app);
  return app.network;
}
