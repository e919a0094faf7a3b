// Lets the reader change the numbers of the tests, the tables and the normal curves.
import { sumOf } from "../../runtime/sums.js";
import { every, maybe, one, setAttributes, setText } from "../dom.js";
import { startShareFields } from "../shares.js";

/**
 * One outcome's numbers for one question: the shares of its attributes, or else a mean and a deviation.
 * @typedef {{key: string, question: number, outcome: number, isNormal: boolean}} Column `key` is among the extras.
 */

/**
 * Returns a predictor's numbers as [row][outcome]. The rows are not copies, so a change to them changes the predictor.
 * @param {CompiledPredictor} predictor
 */
function numberRows(predictor) {
  const { probabilities, mean, sd } = /** @type {DiscretePredictor & NormalPredictor} */ (predictor);
  return probabilities ?? [mean, sd];
}

/**
 * Tells whether a column may have these numbers.
 * @param {number[]} numbers
 * @param {Column} column
 */
function areUsable(numbers, { isNormal }) {
  if (!numbers.every(Number.isFinite)) return false;
  return isNormal ? numbers[1] > 0 : Math.min(...numbers) >= 0 && Math.abs(sumOf(numbers) - 1) < 1e-9;
}

/**
 * Replaces the engine by one with the reader's numbers, and returns whether there are any.
 * @param {App} app
 * @param {PageData} original
 * @param {Column[]} columns
 */
function applyEdits(app, original, columns) {
  const model = structuredClone(original.model);
  const questions = [...original.questions];
  let isEdited = false;
  for (const column of columns) {
    const { key, question, outcome } = column;
    const rows = numberRows(model.predictors[question]);
    const numbers = (app.state.extras[key] ?? "").split("_").map(parseFloat);
    if (numbers.length !== rows.length || !areUsable(numbers, column)) continue;
    for (const [at, row] of rows.entries()) row[outcome] = numbers[at];
    // No counted cases stand behind these numbers any more.
    questions[question] = { ...questions[question], counts: undefined, cases: undefined };
    isEdited = true;
  }
  app.engine = app.makeEngine(model);
  app.data = { ...original, questions };
  return isEdited;
}

/**
 * Starts the fields of one column, and returns their redraw.
 * @param {App} app
 * @param {Column} column
 * @param {Map<number, HTMLInputElement>} fields By row.
 */
function startColumn(app, column, fields) {
  const getNumbers = () => numberRows(app.engine.model.predictors[column.question]).map((row) => row[column.outcome]);
  /** @param {number[]} numbers */
  const setNumbers = (numbers) => app.set({ extras: { ...app.state.extras, [column.key]: numbers.join("_") } });
  if (!column.isNormal) return startShareFields(app, fields, getNumbers, setNumbers);

  let drawn = "";
  for (const [row, field] of fields) {
    field.oninput = () => {
      const numbers = getNumbers();
      numbers[row] = app.read(field.value);
      const isValid = areUsable(numbers, column);
      setAttributes(field, { "aria-invalid": !isValid });
      if (!isValid) return;
      drawn = String(numbers);
      setNumbers(numbers);
    };
  }
  return (isForced = false) => {
    const numbers = getNumbers();
    if (!isForced && drawn === String(numbers)) return;
    drawn = String(numbers);
    for (const [row, field] of fields) {
      field.value = app.editable(numbers[row]);
      field.removeAttribute("aria-invalid");
    }
  };
}

/**
 * Returns each column with its fields by row.
 * @param {HTMLElement} box
 * @param {App} app
 */
function findColumns(box, { model, data }) {
  return every(box, "[data-numbers]").flatMap((group) => {
    const question = Number(group.dataset.numbers);
    const isNormal = data.questions[question].family === "normal";
    return model.outcomes.map((name, outcome) => {
      const inputs = every(group, `input[data-column="${outcome}"]`);
      const fields = new Map(inputs.map((input) => [Number(input.dataset.row), input]));
      return { key: `p.${model.predictors[question].name}.${name}`, question, outcome, isNormal, fields };
    });
  });
}

/** @type {Section} */
export function editSection(box, app) {
  const original = app.data;
  const columns = findColumns(box, app);
  const redraws = columns.map((column) => startColumn(app, column, column.fields));
  const listEdits = () => String(columns.map(({ key }) => app.state.extras[key]));
  let applied = listEdits();
  let isEdited = false;

  function draw(isForced = false) {
    for (const redraw of redraws) redraw(isForced);
    drawProblem();
  }

  function drawProblem() {
    setText(one(box, ".problem"), maybe(box, "[aria-invalid=true]") ? app.say("edit.invalid") : "");
  }

  app.preparers.push(() => {
    if (applied === listEdits()) return;
    applied = listEdits();
    isEdited = applyEdits(app, original, columns);
  });
  app.notes.push(() => (isEdited ? app.say("edit.note") : ""));
  box.oninput = drawProblem;
  one(box, "[data-restore]").onclick = () => {
    const cleared = Object.fromEntries(columns.map(({ key }) => [key, ""]));
    app.set({ extras: { ...app.state.extras, ...cleared } });
    draw(true);
  };
  return draw;
}
