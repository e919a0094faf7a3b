// The switch of units beside a number. The answer carries its unit, as in "50 pmol/L", and the field shows the number.
import { readWithUnit } from "../../runtime/numbers.js";
import { maybe, one, setText } from "../dom.js";
import { startFields } from "../fields.js";

/**
 * Maps each way to type a unit to the unit that the switch offers for it. The other spellings of a unit follow it.
 * @param {CompiledPredictor} predictor
 * @param {string[]} offered
 */
function listSpellings({ unit = "", signs = [], units = [] }, offered) {
  const spellings = new Map();
  let meant = unit;
  for (const spelling of [unit, ...signs, ...units.map(([name]) => name)]) {
    if (offered.includes(spelling)) meant = spelling;
    spellings.set(spelling, meant);
  }
  return spellings;
}

/**
 * Starts one field's switch, and returns its redraw.
 * @param {App} app
 * @param {HTMLElement} field
 * @param {number} question
 */
function startUnitSwitch(app, field, question) {
  const predictor = app.model.predictors[question];
  const { unit = "" } = predictor;
  const input = one(field, "input");
  const picker = one(field, "select[data-units]");
  const offered = Array.from(picker.options, ({ value }) => value);
  const spellings = listSpellings(predictor, offered);
  const names = [...spellings.keys()].sort((a, b) => b.length - a.length);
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
    if (carried || !Number.isNaN(number)) picker.value = spellings.get(carried) ?? unit;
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
