// The switch of units beside a number. The answer carries its unit, as in "50 pmol/L", and the field shows the number.
import { readWithUnit } from "../../runtime/numbers.js";
import { maybe, one, setText } from "../dom.js";
import { startFields } from "../fields.js";

/**
 * Starts one field's switch, and returns its redraw.
 * @param {App} app
 * @param {HTMLElement} field
 * @param {number} question
 */
function startUnitSwitch(app, field, question) {
  const predictor = app.model.predictors[question];
  const { unit = "", units = [] } = predictor;
  const input = one(field, "input");
  const picker = one(field, "select[data-units]");
  const names = [unit, ...units.map(([name]) => name)].sort((a, b) => b.length - a.length);
  const findUnit = (/** @type {string} */ text) => names.find((name) => text.trim().endsWith(name));

  function readField() {
    const { value, selectionStart, selectionEnd } = input;
    const typed = app.fromField(value);
    const needsUnit = picker.value !== unit && /\d[.,]?\s*$/.test(typed) && !findUnit(typed);
    app.answer(question, needsUnit ? `${typed} ${picker.value}` : typed);
    // The redraw has rewritten the field, which must not move the caret.
    if (input.value === value) input.setSelectionRange(selectionStart, selectionEnd);
  }

  input.oninput = readField;
  picker.onchange = readField;
  return () => {
    const answer = app.state.answers[question].trimEnd();
    const carried = findUnit(answer);
    const number = readWithUnit(answer, predictor);
    if (carried) {
      const bare = answer.slice(0, -carried.length).replace(/ $/, "");
      if (app.fromField(input.value) !== bare) input.value = app.toField(bare);
    }
    if (carried || !Number.isNaN(number)) picker.value = carried ?? unit;
    const isConverted = picker.value !== unit && !Number.isNaN(number);
    setText(one(field, "[data-converted]"), isConverted ? `= ${app.number(number)} ${unit}` : "");
  };
}

/** @type {Feature} */
export function unitsFeature(app) {
  return startFields(app, (field, question) => {
    return maybe(field, "[data-units]") ? startUnitSwitch(app, field, question) : undefined;
  });
}
