// Lets the reader edit the priors and the costs.
import { sumOf, toShares } from "../../runtime/sums.js";
import { every, maybe, one, setAttributes, setText } from "../dom.js";
import { startShareFields } from "../shares.js";

/**
 * Starts the costs' fields, which show multiples of the smallest, and returns their redraw.
 * @param {HTMLElement} box
 * @param {App} app
 */
function startCosts(box, app) {
  const { model, state } = app;
  const inputs = every(box, "input[data-weight=costs]");
  /** @param {HTMLInputElement} input */
  const isUnedited = (input) => input.value === input.defaultValue;
  // The last valid costs in the fields.
  let inFields = model.costs;

  /** Checks the costs' fields, and applies them if they are valid. */
  function readFields() {
    // A field shows a rounded number. Until it is edited, it stands for the exact one.
    const costs = inputs.map((input) => (isUnedited(input) ? Number(input.dataset.exact) : app.read(input.value, "%")));
    const total = sumOf(costs);
    inputs.forEach((input, outcome) => {
      setAttributes(input, { "aria-invalid": !(costs[outcome] >= 0) || total === 0 || total === Infinity });
    });
    inFields = inputs.every(isUnedited) ? model.costs : (toShares(costs) ?? inFields);
    app.set({ costs: inFields });
  }

  for (const input of inputs) input.oninput = readFields;
  return (isForced = false) => {
    if (!isForced && state.costs === inFields) return;
    inFields = state.costs;
    const smallest = Math.min(...inFields.filter((cost) => cost > 0));
    inputs.forEach((input, outcome) => {
      input.value = inFields === model.costs ? input.defaultValue : app.editable(inFields[outcome] / smallest);
      input.removeAttribute("aria-invalid");
    });
  };
}

/** @type {Section} */
export function assumptionsSection(box, app) {
  const { state } = app;
  const priorFields = new Map(every(box, "input[data-weight=priors]").entries());
  /** @param {number[]} priors */
  const setPriors = (priors) => app.set({ priors });
  const drawPriors = startShareFields(app, priorFields, () => state.priors, setPriors);
  const drawCosts = startCosts(box, app);

  function draw(isForced = false) {
    drawPriors(isForced);
    drawCosts(isForced);
    for (const key of /** @type {const} */ (["priors", "costs"])) {
      every(box, `[data-share=${key}]`).forEach((cell, outcome) => setText(cell, app.fixed(state[key][outcome])));
    }
    setText(one(box, ".problem"), maybe(box, "[aria-invalid=true]") ? app.say("assumptions.invalid") : "");
  }

  box.oninput = () => draw();
  one(box, "[data-reset]").onclick = () => {
    app.set({ priors: app.model.priors, costs: app.model.costs });
    draw(true);
  };
  return draw;
}
