// A form of very many questions lists a few at a time, and has a search. A field is made when it is first wanted.
import { searchKey } from "../../runtime/search.js";
import { one, setText } from "../dom.js";
import { fieldCopier } from "../replicas.js";

/**
 * Returns a function that gives a question's field. One that is not there yet is made, placed, started and drawn.
 * @param {App} app
 * @param {WideForm} form
 * @returns {App["getField"]}
 */
function fieldMaker(app, { order, copies }) {
  const { fields } = app;
  const copyField = fieldCopier(app, copies);
  return (question) => {
    const copy = copies[question];
    if (!copy || fields[question]) return fields[question];
    const field = copyField(question, copy);
    field.classList.add("unlisted");
    // Its original is earlier in the same part of the form, so the nearest field before it is in that part too.
    let place = order.indexOf(question);
    while (!fields[order[place]]) place--;
    fields[order[place]].after(field);
    fields[question] = field;
    const redraws = app.fieldStarters.map((start) => start(field, question));
    for (const redraw of redraws) redraw?.();
    return field;
  };
}

/**
 * Returns a function that gives the questions whose label or name has every word of a search, in the form's order.
 * @param {App} app
 * @param {number[]} order
 * @returns {(text: string) => number[]}
 */
function questionFinder({ data, model }, order) {
  const asked = order.filter((question) => !data.questions[question].unasked);
  /** @type {string[]} By question. They are made for the first search. */
  let keys;
  return (text) => {
    if (!text) return asked;
    keys ??= data.questions.map(({ label }, question) => searchKey(`${label} ${model.predictors[question].name}`));
    const words = searchKey(text).split(/\s+/);
    return asked.filter((question) => words.every((word) => keys[question].includes(word)));
  };
}

/** @type {Feature} */
export function wideFeature(app) {
  const { say, count, state } = app;
  const form = /** @type {WideForm} */ (app.data.wide);
  const box = one(app.root, "[data-section=form]");
  const search = one(box, "input[data-find]");
  const more = one(box, "[data-more]");
  const findQuestions = questionFinder(app, form.order);
  let matches = findQuestions("");
  /** @type {Set<number>} */
  let listed = new Set();
  let drawnAnswers = state.answers;

  /**
   * Shows these questions' fields, and updates the count of those that are listed.
   * @param {number[]} questions
   */
  function addToList(questions) {
    for (const question of questions) {
      listed.add(question);
      app.getField(question).classList.remove("unlisted");
    }
    const n = matches.filter((question) => listed.has(question)).length;
    const status = n ? say("form.listed", { n: count(n), total: count(matches.length) }) : say("form.no_match");
    setText(one(box, "[data-listed]"), status);
    more.hidden = n === matches.length;
  }

  /** Lists the first matches. With no search, every answered question is listed too. */
  function startList() {
    const text = search.value.trim();
    matches = findQuestions(text);
    listed = new Set();
    app.fields.forEach((field) => field.classList.add("unlisted"));
    addToList(matches.filter((question, place) => place < form.step || (!text && state.answers[question])));
  }

  app.getField = fieldMaker(app, form);
  // An answer may come from a link or from another section. Its field checks it before it is weighed.
  app.preparers.push(() => {
    const changed = form.order.filter((question) => state.answers[question] !== drawnAnswers[question]);
    drawnAnswers = state.answers;
    addToList(changed);
  });
  search.oninput = startList;
  more.onclick = () => {
    const added = matches.filter((question) => !listed.has(question)).slice(0, form.step);
    addToList(added);
    // The button may have gone. A control would take the focus, but would open a phone's keyboard.
    const field = app.getField(added[0]);
    field.tabIndex = -1;
    field.focus();
  };
  startList();
}
