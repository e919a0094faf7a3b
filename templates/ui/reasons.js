// The panel for the node that the reader has picked: its chances, what each observation did, and what to ask next.
import { expectedShares, findRisenState, leaveEachOut } from "../runtime/analysis/influence.js";
import { one, piece, setText } from "./dom.js";
import { observedState } from "./evidence.js";
import { drawShift, resizeList, startStateShifts } from "./shifts.js";
import { startWeights } from "./weights.js";

const MOST_QUESTIONS = 3;
/** A question that would settle less of the doubt than this is not worth asking. */
const LEAST_SHARE = 0.001;
/** An observation has an effect to show if it moves a chance, or its complement, by this part of itself. */
const LEAST_EFFECT = 0.005;

/**
 * Shows the chance of one of a node's states without each observation, from the largest effect.
 * @param {HTMLElement} panel
 * @param {App} app
 * @param {NetworkCase} network
 * @param {{index: number, state: number, chances: number[]}} target
 */
function drawEffects(panel, app, { inferNode, describe, currentBeliefs }, { index, state, chances }) {
  const { evidence } = currentBeliefs();
  const effects = leaveEachOut(inferNode, evidence, index).map((without, at) => {
    return { label: describe(evidence[at]), without, size: Math.abs(chances[state] - without[state]) };
  });
  effects.sort((a, b) => b.size - a.size);
  const least = LEAST_EFFECT * Math.min(chances[state], 1 - chances[state]);
  const strong = effects.filter(({ size }) => size > least);
  const weak = effects.slice(strong.length).map(({ label }) => label);
  resizeList(one(panel, "[data-effects]"), strong.length, piece(app, "shift")).forEach((row, rank) => {
    drawShift(app, row, strong[rank].label, state, strong[rank].without, chances);
  });
  setText(one(panel, "[data-idle]"), weak.length ? app.say("graph.idle", { answers: app.list(weak) }) : "");
}

/**
 * Lists the open questions that are expected to tell most of a node.
 * @param {HTMLElement} panel
 * @param {App} app
 * @param {NetworkCase} network
 * @param {number} target
 * @param {(index: number) => void} show
 */
function drawQuestions(panel, app, { infer, listOpenNodes, currentBeliefs }, target, show) {
  const { evidence, after } = currentBeliefs();
  const shares = after ? expectedShares(infer, evidence, after, target) : [];
  const open = listOpenNodes().filter(({ index }) => index !== target && shares[index] >= LEAST_SHARE);
  open.sort((a, b) => shares[b.index] - shares[a.index]);
  const length = Math.min(open.length, MOST_QUESTIONS);
  resizeList(one(panel, "[data-questions]"), length, piece(app, "open-question")).forEach((row, rank) => {
    const { index, label } = open[rank];
    setText(one(row, "button"), label);
    setText(one(row, "small"), app.say("graph.settles", { share: app.percent(shares[index]) }));
    one(row, "button").onclick = () => show(index);
  });
  one(panel, "[data-settled]").hidden = length > 0;
}

/**
 * Starts the panel. Returns its redraw, and the function that gives it a node or hides it.
 * @param {HTMLElement} panel
 * @param {App} app
 * @param {NetworkCase} network
 * @param {(index: number) => void} show Brings a node's card into view.
 */
export function startReasons(panel, app, network, show) {
  const stateChoice = one(panel, "select");
  const drawWeights = startWeights(one(panel, "details"), app, network);
  /** @type {{node: NetworkNode, drawChances: ReturnType<typeof startStateShifts>, state?: number} | undefined} */
  let picked;

  function draw() {
    if (!picked) return;
    const { index } = picked.node;
    const { evidence, before, after } = network.currentBeliefs();
    const own = evidence.find(({ node }) => node === index);
    const isOpen = !!after && observedState(own) < 0;
    picked.drawChances(before, after);
    drawWeights(picked.node, own);
    one(panel, "[data-why]").hidden = !isOpen || !evidence.length;
    one(panel, "[data-ask]").hidden = !isOpen;
    if (!isOpen) return;
    const state = picked.state ?? findRisenState(before[index], after[index]);
    stateChoice.selectedIndex = state;
    drawEffects(panel, app, network, { index, state, chances: after[index] });
    drawQuestions(panel, app, network, index, show);
  }

  /**
   * Shows the panel for a node, or hides it if there is none.
   * @param {NetworkNode} [node]
   */
  function pick(node) {
    panel.hidden = !node;
    picked = node && { node, drawChances: startStateShifts(app, one(panel, "[data-chances]"), node) };
    if (!node) return;
    setText(one(panel, "h3"), node.label);
    one(panel, "[data-unasked]").hidden = node.isAsked;
    stateChoice.replaceChildren(...node.labels.map((label) => new Option(label)));
    draw();
  }

  stateChoice.onchange = () => {
    if (picked) picked.state = stateChoice.selectedIndex;
    draw();
  };
  return { pick, draw };
}
