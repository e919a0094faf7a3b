// Describes what a key says of an outcome, and finds the answers that contradict it.
import { clashTester, listStates } from "../runtime/analysis/traits.js";
import { attributeLabel } from "./labels.js";

/**
 * Returns what the page knows of its key's matrix.
 * @param {App} app
 */
export function keyFacts({ data }) {
  return /** @type {KeyFacts} */ (data.key);
}

/**
 * Returns the questions that are characters of the matrix, and are evidence.
 * @param {App} app
 */
export function listCharacters(app) {
  return [...keyFacts(app).unknown.keys()].filter((question) => !app.model.rules?.idle.includes(question));
}

/**
 * Returns, for each character whose answer counts, a function that tells whether it speaks against an outcome.
 * @param {App} app
 */
export function clashTesters(app) {
  const { engine, counted, result } = app;
  const answered = listCharacters(app).filter((question) => result.states[question] >= 0);
  return new Map(answered.map((at) => [at, clashTester(engine, keyFacts(app), at, counted[at])]));
}

/**
 * Describes an outcome's cell in the matrix, as in "red, orange (rarely)" or "8 to 20 cm".
 * @param {App} app
 * @param {number} question
 * @param {number} outcome
 */
export function describeTrait(app, question, outcome) {
  const { say, number } = app;
  const { unknown, mistakes } = keyFacts(app);
  if (unknown[question].includes(outcome)) return say("form.unknown");
  const predictor = app.engine.model.predictors[question];
  const { ends } = app.data.questions[question];
  if (ends) {
    const [low, high] = ends[outcome].map((end) => number(end, 12));
    const size = low === high ? say("key.about", { n: low }) : say("form.range", { low, high });
    return `${size} ${predictor.unit}`.trim();
  }
  const states = listStates(/** @type {DiscretePredictor} */ (predictor), outcome, mistakes);
  const labels = states.map(({ state, isRare }) => {
    const label = attributeLabel(app, question, state);
    return isRare ? say("key.rarely", { state: label }) : label;
  });
  return app.list(labels, 12);
}
