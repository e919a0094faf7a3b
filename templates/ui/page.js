// Starts a whole page, which has links, printing and a compact view besides its calculator.
import { areEqual } from "../runtime/analysis/figures.js";
import { followAddress, writeAddress } from "./address.js";
import { startCalculator } from "./app.js";
import { copyOnClick } from "./clipboard.js";
import { every, one, setText } from "./dom.js";

/**
 * Returns the line on a print that records the priors, any unequal costs, and the time.
 * @param {App} app
 */
function recordLine({ say, state, data, number }) {
  /** @param {string} key @param {number[]} weights */
  function listWeights(key, weights) {
    const items = data.outcomes.map((label, outcome) => `${label} ${number(weights[outcome], 3)}`);
    return `${say(key)}: ${items.join(", ")}.`;
  }
  const areManyDefaults = data.outcomes.length > 8 && state.priors === data.model.priors;
  const skipsPriors = areManyDefaults || !data.outcomes.length;
  const priors = skipsPriors ? "" : listWeights("assumptions.prior", state.priors);
  const costs = areEqual(state.costs) ? "" : listWeights("assumptions.cost", state.costs);
  const time = new Date().toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  return `${priors} ${costs} ${time}`;
}

/**
 * Starts the calculator of a whole page, with its address, its copy buttons and its printing.
 * @param {Parts} parts
 */
export function startPage(parts) {
  const root = document.body;
  root.classList.toggle("compact", new URLSearchParams(location.search).has("compact"));
  const app = startCalculator(root, JSON.parse(one(root, "script#data").textContent), parts);
  followAddress(app);
  for (const button of every(root, "[data-link]")) copyOnClick(button, app, () => writeAddress(app));
  for (const button of every(root, "[data-print]")) button.onclick = () => print();
  addEventListener("beforeprint", () => {
    for (const line of every(root, ".record")) setText(line, recordLine(app));
  });
}
