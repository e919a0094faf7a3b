// Checks the number fields. A far-off number is more often a slip than a fact, and it would outweigh every other
// answer, so it is left out until the reader confirms it.
import { normalGain } from "../../runtime/analysis/gain.js";
import { isOutside } from "../../runtime/analysis/limits.js";
import { numberReader } from "../../runtime/numbers.js";
import { UNREAD } from "../../runtime/spelling.js";
import { maybe, one, piece, setText } from "../dom.js";
import { numberLimits, startFields } from "../fields.js";
import { questionsNote } from "../verdict.js";

/**
 * Returns a note on how an ambiguous comma or point was read, or "" if none is needed.
 * @param {App} app
 * @param {HTMLInputElement} input
 * @param {string} answer
 * @param {number} value
 */
function markNote({ say, toField, fromField, number }, input, answer, value) {
  // A link or a preset has no language to settle such a comma.
  if (/^[1-9]\d{0,2},\d{3}$/.test(answer)) {
    return say("form.ambiguous", { whole: answer.replace(",", ""), fraction: toField(`${answer.replace(",", ".")}0`) });
  }
  // A mark that was taken to group thousands may not have been meant so.
  const isDoubtful = !Number.isNaN(value) && fromField(input.value).length < input.value.length;
  return isDoubtful ? say("form.read_as", { n: number(value, 15) }) : "";
}

/**
 * Starts one number field. Returns its redraw, and functions that tell whether its answer is far off or left out.
 * @param {App} app
 * @param {HTMLElement} field
 * @param {number} question
 * @param {Limits} limits
 */
function startMeasure(app, field, question, limits) {
  const { say, state, model } = app;
  const predictor = model.predictors[question];
  const input = one(field, "input");
  const read = numberReader(predictor, model);
  const confirm = piece(app, "confirm")();
  // A confirmation holds the answer that it was given for, so it does not pass to another.
  const key = `sure.${predictor.name}`;
  const isFar = () => isOutside(read(state.answers[question]), limits);
  // A number that moves no chance can outweigh nothing.
  const isEvidence = !model.rules?.idle.includes(question);
  const isLeftOut = () => isEvidence && isFar() && state.extras[key] !== state.answers[question];

  /** Drops the reader's confirmation once the answer has changed. */
  function forgetConfirmation() {
    const isStale = state.extras[key] && state.extras[key] !== state.answers[question];
    if (isStale) state.extras = { ...state.extras, [key]: "" };
  }

  function draw() {
    const answer = state.answers[question].trim();
    const notes = [markNote(app, input, answer, read(answer))];
    if (isFar()) notes.push(say("stated" in input.dataset ? "form.outside" : "form.far"));
    if (isLeftOut()) notes.push(say("form.left_out"));
    const note = notes.filter(Boolean).join(" ");
    // The form has already said that an answer cannot be read.
    if (note || app.result.states[question] !== UNREAD) setText(one(field, ".problem"), note);
    confirm.hidden = !isLeftOut();
    field.classList.toggle("has-unit", !!predictor.unit && answer.includes(predictor.unit));
  }

  field.append(confirm);
  confirm.onclick = () => {
    // The button is about to go. The field would take its focus, but would open a phone's keyboard.
    field.tabIndex = -1;
    field.focus({ preventScroll: true });
    app.set({ extras: { ...state.extras, [key]: state.answers[question] } });
  };
  return { question, isFar, isLeftOut, forgetConfirmation, draw };
}

/**
 * Starts every number field, and leaves each far-off number out of the result until the reader confirms it.
 * @type {Feature}
 */
export function measuresFeature(app) {
  /** @type {ReturnType<typeof startMeasure>[]} By question, with gaps. */
  const measures = [];
  const drawFields = startFields(app, (field, question) => {
    const input = maybe(field, "input");
    const limits = input && numberLimits(input);
    if (limits) measures[question] = startMeasure(app, field, question, limits);
    return measures[question]?.draw;
  });
  /** @type {number[]} */
  let leftOut = [];
  /** @type {number[]} */
  let confirmed = [];

  app.gainMethods.normalGain = normalGain;
  app.preparers.push(() => {
    measures.forEach((measure) => measure.forgetConfirmation());
    const far = measures.filter((measure) => measure.isFar());
    leftOut = far.filter((measure) => measure.isLeftOut()).map(({ question }) => question);
    confirmed = far.filter((measure) => !measure.isLeftOut()).map(({ question }) => question);
    app.counted = app.counted.map((answer, question) => (leftOut.includes(question) ? "" : answer));
  });
  app.notes.push(
    () => questionsNote(app, "result.unconfirmed", leftOut),
    () => questionsNote(app, "result.far", confirmed),
  );
  return drawFields;
}
