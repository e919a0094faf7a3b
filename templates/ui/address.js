// Keeps the reader's case in the tab's history, and in the address's fragment once a link has put one there.
// Neither is sent to a server.
import { toShares } from "../runtime/sums.js";

/**
 * Returns the reader's choices as the text of a fragment.
 * @param {App} app
 */
function encodeCase({ state, model }) {
  const pairs = Object.entries({
    ...Object.fromEntries(model.predictors.map(({ name }, question) => [`a.${name}`, state.answers[question]])),
    priors: state.priors === model.priors ? "" : state.priors.join("_"),
    costs: state.costs === model.costs ? "" : state.costs.join("_"),
    view: state.view === "adjusted" ? "" : state.view,
    ...state.extras,
  });
  return String(new URLSearchParams(pairs.filter(([, value]) => value)));
}

/**
 * Returns the choices in the text of a fragment. What is missing or invalid is the model's own.
 * @param {string} text
 * @param {CompiledModel} model
 * @returns {State}
 */
function decodeCase(text, model) {
  const { priors, costs, view, ...others } = Object.fromEntries(new URLSearchParams(text));
  /** Reads priors or costs such as `0.2_0.8` as shares. Returns null if they do not fit the model. */
  function readWeights(weights = "") {
    const shares = toShares(weights.split("_").map(parseFloat));
    return shares?.length === model.outcomes.length ? shares : null;
  }
  return {
    answers: model.predictors.map(({ name }) => others[`a.${name}`] ?? ""),
    priors: readWeights(priors) ?? model.priors,
    costs: readWeights(costs) ?? model.costs,
    view: view === "likelihood" || view === "posterior" ? view : "adjusted",
    extras: Object.fromEntries(Object.entries(others).filter(([key]) => !key.startsWith("a."))),
  };
}

/**
 * Writes the current choices in the address, and returns it.
 * @param {App} app
 */
export function writeAddress(app) {
  history.replaceState(history.state, "", `#${encodeCase(app)}`);
  return location.href;
}

/**
 * Loads the case that the tab or its address holds, and keeps it through reloads and moves within the page.
 * @param {App} app
 */
export function followAddress(app) {
  const holdsCase = () => location.hash.includes("=");
  // Each link that is opened starts a case. The entries of the history say which one they belong to.
  let caseId = 0;
  let timer = 0;

  /** Stores the case in the history's entry, and also in the address if that already holds a case. */
  function save(changesAddress = holdsCase()) {
    const text = encodeCase(app);
    history.replaceState({ caseId, text }, "", changesAddress ? `#${text}` : null);
  }

  /** Restores the case from the history's entry, or else from the address. */
  function load() {
    caseId = history.state?.caseId ?? Date.now();
    app.set(decodeCase(history.state?.text ?? location.hash.slice(1), app.model));
    save();
  }

  load();
  addEventListener("popstate", ({ state }) => {
    const isAnotherCase = state ? state.caseId !== caseId : holdsCase();
    if (isAnotherCase) load();
    else save();
  });
  // A reload has already read the address. Changing the address now would make it drop the entry's case.
  addEventListener("beforeunload", () => save(false));
  // Browsers limit how often the history may be written.
  app.redraws.push(() => {
    clearTimeout(timer);
    timer = setTimeout(save, 300);
  });
}
