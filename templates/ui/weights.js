// The fields in which the reader enters uncertain evidence on a node: which states are possible, and their weights.
import { every, one, piece, setText } from "./dom.js";
import { resizeList } from "./shifts.js";
import { writeUncertain } from "./uncertain.js";

/**
 * Returns the answer that gives some states these weights.
 * @param {string[]} states
 * @param {number[]} weights
 */
function writeWeights(states, weights) {
  const allowed = states.map((name, state) => [name, weights[state]]).filter(([, weight]) => weight);
  if (new Set(weights.filter(Boolean)).size > 1) return writeUncertain(allowed);
  return allowed.length < states.length ? writeUncertain(allowed.map(([name]) => [name])) : "";
}

/**
 * Starts the fields, and returns the function that fills them with a node's evidence.
 * @param {HTMLElement} form
 * @param {App} app
 * @param {NetworkCase} network
 * @returns {(node: NetworkNode, evidence?: NodeEvidence) => void}
 */
export function startWeights(form, app, network) {
  const newRow = piece(app, "weight");
  const problem = one(form, ".problem");
  let drawn = "";

  /**
   * Enters the fields' weights as evidence on a node, or says that they are not valid.
   * @param {NetworkNode} node
   */
  function apply(node) {
    const weights = every(form, ".weight").map((row) => {
      return one(row, "input[type=checkbox]").checked ? app.read(one(row, "input[inputmode]").value) : 0;
    });
    const isValid = weights.every((weight) => weight >= 0) && weights.some(Boolean);
    setText(problem, isValid ? "" : app.say("graph.bad_weights"));
    if (isValid) network.enter(node, writeWeights(node.states, weights));
  }

  return (node, evidence) => {
    const weights = Array.from(evidence?.weights ?? node.states.map(() => 1));
    // What the reader is typing stays until the node or its evidence changes.
    const wanted = `${node.index} ${weights}`;
    if (wanted === drawn) return;
    drawn = wanted;
    setText(problem, "");
    resizeList(one(form, "[data-states]"), weights.length, newRow).forEach((row, state) => {
      const tick = one(row, "input[type=checkbox]");
      const field = one(row, "input[inputmode]");
      setText(one(row, "span"), node.labels[state]);
      tick.checked = weights[state] > 0;
      field.value = app.editable(weights[state] || 1);
      field.disabled = !tick.checked;
      field.setAttribute("aria-label", app.say("graph.weight", { name: node.labels[state] }));
      tick.onchange = () => (field.disabled = !tick.checked);
    });
    one(form, "[data-apply]").onclick = () => apply(node);
    one(form, "[data-states]").onkeydown = ({ key }) => {
      if (key === "Enter") apply(node);
    };
  };
}
