// Keeps the controls and the answers in step, and says what is wrong with an answer.
import { answeredQuestions } from "../../runtime/analysis/possible.js";
import { BLANK, UNREAD } from "../../runtime/spelling.js";
import { every, one, setAttributes, setText } from "../dom.js";
import { startFields } from "../fields.js";

/**
 * Says why an answer could not be read.
 * @param {App} app
 * @param {string} answer
 * @param {HTMLElement} control
 */
function unreadNote({ say }, answer, control) {
  return control.localName === "textarea" ? say("form.unread_text") : say("form.unread", { answer: answer.trim() });
}

/**
 * Starts one question's controls, and returns their redraw.
 * @param {HTMLElement} field
 * @param {App} app
 * @param {number} question
 */
function startField(field, app, question) {
  // A list and a text box are used only for what they share with an input.
  const controls = /** @type {HTMLInputElement[]} */ (every(field, "[name]"));
  const [first] = controls;
  const [fromField, toField] = "number" in first.dataset ? [app.fromField, app.toField] : [String, String];
  for (const control of controls) control.oninput = () => app.answer(question, fromField(control.value));
  let drawnAnswer = "";
  let drawnState = NaN;

  return () => {
    const answer = app.state.answers[question];
    const state = app.result.states[question];
    if (answer === drawnAnswer && state === drawnState) return;
    drawnAnswer = answer;
    drawnState = state;
    const { attributes } = app.model.predictors[question];
    const attribute = attributes?.[state] ?? "";
    // No one choice stands for an uncertain answer, so it is written out unless the field has ticks for it.
    const isUncertain =
      !!app.engine.scorers[question].locate && state === attributes?.length && !app.doubts?.findOpener(question);
    if (first.type === "radio") {
      for (const control of controls) {
        control.checked = control.value === attribute && !isUncertain;
        control.parentElement?.classList.toggle("chosen", control.checked);
      }
    } else if (first.localName === "select") {
      first.value = isUncertain ? answer : attribute;
    } else if (first.type !== "checkbox") {
      if (fromField(first.value) !== answer) first.value = toField(answer);
      setAttributes(first, { "aria-invalid": state === UNREAD });
    }
    field.classList.toggle("answered", state !== BLANK);
    const note = state === UNREAD ? unreadNote(app, answer, first) : "";
    setText(one(field, ".problem"), isUncertain ? `≈ ${answer}` : note);
  };
}

/** @type {Section} */
export function formSection(box, app) {
  const drawFields = startFields(app, (field, question) => startField(field, app, question));
  /** @param {number} question */
  const isAsked = (question) => !app.fields[question]?.hidden;
  one(box, "[data-clear]").onclick = () => app.set({ answers: app.state.answers.map(() => "") });
  return () => {
    drawFields();
    const total = app.state.answers.filter((_, question) => isAsked(question)).length;
    const n = answeredQuestions(app.result).filter(isAsked).length;
    setText(
      one(box, "[data-progress]"),
      total > 1 ? app.say("form.progress", { n: app.count(n), total: app.count(total) }) : "",
    );
  };
}
