// Makes a wide form's fields, each from a printed field of the same shape. page/fields.html has their markup.
import { every, maybe, one, setAttributes, setText } from "./dom.js";
import { attributeLabel } from "./labels.js";

const ID_ATTRIBUTES = ["id", "for", "aria-labelledby", "aria-describedby"];

/**
 * Gives a field, its ids and its controls to another question.
 * @param {HTMLElement} field
 * @param {number} question
 * @param {string} name
 */
function renameField(field, question, name) {
  field.dataset.question = String(question);
  for (const attribute of ID_ATTRIBUTES) {
    for (const element of every(field, `[${attribute}]`)) {
      const ids = String(element.getAttribute(attribute));
      element.setAttribute(attribute, ids.replace(/q\d+/g, `q${question}`));
    }
  }
  for (const control of every(field, "[name]")) setAttributes(control, { name });
}

/**
 * Writes a question's attributes in a field's buttons, or in its list.
 * @param {App} app
 * @param {HTMLElement} field
 * @param {number} question
 */
function writeChoices(app, field, question) {
  const { attributes = [] } = app.model.predictors[question];
  every(field, ".choice:not(.unknown) input").forEach((radio, at) => {
    radio.value = attributes[at];
    radio.nextSibling?.replaceWith(attributeLabel(app, question, at));
  });
  const list = maybe(field, "select");
  if (!list) return;
  list.append(...attributes.map((name, at) => new Option(attributeLabel(app, question, at), name)));
  const search = one(field, "input");
  setAttributes(search, { "aria-label": `${search.placeholder}: ${app.data.questions[question].label}` });
}

/**
 * Writes a number's range beside its field, and the limits past which to warn.
 * @param {App} app
 * @param {HTMLElement} field
 * @param {number} question
 * @param {FieldCopy} copy
 */
function writeRange({ say, number, model }, field, question, { extent }) {
  const input = maybe(field, "input[data-number]");
  if (!input) return;
  const { limits } = model.predictors[question];
  if (limits) setAttributes(input, { "data-low": limits[0], "data-high": limits[1] });
  if (!extent) return;
  const [low, high] = extent;
  setText(one(field, ".number small"), say("form.range", { low: number(low, 12), high: number(high, 12) }));
  // Phones' number pads have no minus.
  if (low >= 0) input.inputMode = "decimal";
  else input.removeAttribute("inputmode");
}

/**
 * Returns a function that makes a question's field. Call this before anything has changed the printed fields.
 * @param {App} app
 * @param {WideForm["copies"]} copies
 * @returns {(question: number, copy: FieldCopy) => HTMLElement}
 */
export function fieldCopier(app, copies) {
  /** @type {HTMLElement[]} By question. */
  const originals = [];
  for (const copy of copies) {
    if (!copy || originals[copy.like]) continue;
    originals[copy.like] = document.importNode(app.fields[copy.like], true);
    for (const option of every(originals[copy.like], 'option:not([value=""])')) option.remove();
  }
  return (question, copy) => {
    const field = document.importNode(originals[copy.like], true);
    renameField(field, question, app.model.predictors[question].name);
    setText(one(field, `#q${question}-label`), app.data.questions[question].label);
    if (copy.help) setText(one(field, `#q${question}-help`), copy.help);
    writeChoices(app, field, question);
    writeRange(app, field, question, copy);
    return field;
  };
}
