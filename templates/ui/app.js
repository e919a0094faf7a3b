// The calculator: it keeps the reader's choices and their result, and has its sections redraw after each change.
import { areEqual, shownView } from "../runtime/analysis/figures.js";
import { evaluateCase } from "../runtime/result.js";
import { wording } from "../runtime/wording.js";
import { every, maybe, one, setAttributes, setText } from "./dom.js";

/**
 * Returns a calculator with no answers.
 * @param {HTMLElement} root
 * @param {PageData} data
 * @param {App["makeEngine"]} makeEngine
 */
function createApp(root, data, makeEngine) {
  const { model, questions } = data;
  const engine = makeEngine(model);
  /** @type {State} */
  const state = {
    answers: questions.map(() => ""),
    priors: model.priors,
    costs: model.costs,
    view: "adjusted",
    extras: {},
  };
  /** @type {HTMLElement[]} */
  const fields = [];
  // A form that has an order of its own, or gaps, numbers its fields.
  every(root, ".question").forEach((field, place) => (fields[Number(field.dataset.question ?? place)] = field));
  /** @type {App} */
  const app = {
    ...wording(data.words),
    root,
    data,
    model,
    engine,
    state,
    counted: state.answers,
    result: evaluateCase(engine, state.answers, state),
    makeEngine,
    fields,
    getField: (question) => fields[question],
    fieldStarters: [],
    preparers: [],
    notes: [],
    remarks: [],
    gainMethods: {},
    rankers: [],
    retellers: [],
    redraws: [],
    set(changes) {
      Object.assign(state, changes);
      app.counted = state.answers;
      for (const prepare of app.preparers) prepare();
      app.result = evaluateCase(app.engine, app.counted, state);
      for (const redraw of app.redraws) redraw();
    },
    answer(question, answer) {
      app.set({ answers: state.answers.map((old, at) => (at === question ? answer : old)) });
    },
    announce(text) {
      setText(one(root, "[data-announce]"), text);
    },
  };
  return app;
}

/**
 * Starts a button that chooses a view. Where the costs are equal, the view with them is not offered.
 * @param {HTMLElement} button
 * @param {App} app
 */
function startViewButton(button, app) {
  const { state } = app;
  const view = /** @type {View} */ (button.dataset.view);
  // Costs that the reader makes unequal later should show at once.
  button.onclick = () => app.set({ view: view === "posterior" && areEqual(state.costs) ? "adjusted" : view });
  app.redraws.push(() => {
    button.hidden = view === "adjusted" && areEqual(state.costs);
    setAttributes(button, { "aria-pressed": view === shownView(state) });
  });
}

/**
 * Starts the sections that are under `root`, and returns their calculator. Nothing is drawn until its `set` is called.
 * @param {HTMLElement} root
 * @param {PageData} data
 * @param {Parts} parts
 */
export function startCalculator(root, data, { engine, kinds, sections, features, fill }) {
  fill?.(data.model, data.questions);
  const app = createApp(root, data, (model) => engine(model, kinds));
  root.classList.add("ready");
  for (const [name, start] of Object.entries(sections)) {
    const box = maybe(root, `[data-section=${name}]`);
    const redraw = box && start(box, app);
    if (redraw) app.redraws.push(redraw);
  }
  for (const start of features) {
    const redraw = start(app);
    if (redraw) app.redraws.push(redraw);
  }
  for (const button of every(root, "[data-view]")) startViewButton(button, app);
  return app;
}
