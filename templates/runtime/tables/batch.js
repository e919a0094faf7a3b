// Turns pasted rows into answers, and notes what is wrong with them.
import { stateReader } from "../scorers.js";
import { UNREAD, nameFinder } from "../spelling.js";
import { unmarkCell } from "./csv.js";
import { splitRows } from "./rows.js";

/** @import {Layout} from "./layout.js" */
/** @typedef {{row: number, question: number, cell: string}} FaultyCell Rows are counted from 1. */
/** @typedef {ReturnType<typeof faultCounter>} FaultCounter */
/** @typedef {ReturnType<typeof batchReader>} Batch */

/**
 * @typedef {object} NumberColumns What reads a batch's numbers, where the model has any. `at` is a column.
 * @property {(cells: string[]) => void} learn It sees every row before the others are called.
 * @property {(cell: string, at: number) => string} respell
 * @property {(place: FaultyCell, at: number, answer: string, state: number) => void} check
 * @property {() => string[]} notes
 */

/** Returns a counter for the cells that have one kind of fault. It keeps the first five as examples. */
export function faultCounter() {
  return {
    count: 0,
    examples: /** @type {FaultyCell[]} */ ([]),

    /** @param {FaultyCell} cell */
    note(cell) {
      this.count++;
      if (this.count <= 5) this.examples.push(cell);
    },
  };
}

/**
 * Returns the mark of the first number in a row that can be read in only one way, or "".
 * @param {string[]} cells
 */
function findDecimal(cells) {
  return cells.map((cell) => cell.match(/^-?\d+([.,])(\d\d?|\d{4,})( \D+)?$/)?.[1]).find(Boolean) ?? "";
}

/**
 * Returns the reader of one text. Its `table` and `faults` are complete once `read` has been run to its end.
 * @param {string} text
 * @param {Layout} layout
 * @param {Engine} engine
 * @param {Question[]} questions
 * @param {NumberColumns} [numbers]
 */
export function batchReader(text, { separator, hasHeader, columns }, engine, questions, numbers) {
  const { predictors } = engine.model;
  const labelFinders = questions.map(({ labels }) => labels && nameFinder(labels));
  const stateOf = stateReader(engine);
  const table = {
    header: /** @type {string[] | undefined} */ (undefined),
    /** With the empty ones, so that a download lines up with its source. */
    rows: /** @type {string[][]} */ ([]),
    /** How many rows are not empty. */
    cases: 0,
    /** The most cells in a row. */
    width: columns.length,
    /** The decimal mark, if a cell shows it. */
    decimal: "",
  };
  const { rows } = table;
  const faults = {
    unread: faultCounter(),
    /** How many rows have too many cells or too few. */
    uneven: 0,
    firstUneven: 0,
    /** The first row with a quotation that never ends. */
    firstUnclosed: 0,
  };

  /**
   * Replaces the label that the form shows for an attribute by its name.
   * @param {string} cell
   * @param {number} question
   */
  function nameAttribute(cell, question) {
    const findLabel = labelFinders[question];
    const state = findLabel && stateOf(question, cell) === UNREAD ? findLabel(cell) : undefined;
    return state === undefined ? cell : String(predictors[question].attributes?.[state]);
  }

  /**
   * Returns a row's answers, in the order of the questions.
   * @param {string[]} cells
   */
  function answersOf(cells) {
    const answers = questions.map(() => "");
    columns.forEach((question, at) => {
      if (question < 0) return;
      const cell = unmarkCell(cells[at] ?? "");
      answers[question] = nameAttribute(numbers?.respell(cell, at) ?? cell, question);
    });
    return answers;
  }

  /**
   * Notes a row's unread and unusual cells.
   * @param {string[]} cells
   * @param {number} row
   */
  function checkRow(cells, row) {
    const answers = answersOf(cells);
    columns.forEach((question, at) => {
      if (question < 0) return;
      const place = { row, question, cell: cells[at] };
      const state = stateOf(question, answers[question]);
      if (state === UNREAD) faults.unread.note(place);
      numbers?.check(place, at, answers[question], state);
    });
  }

  /** Splits the rows and then checks them. It yields after each row, so that its caller can pause. */
  function* read() {
    for (const { cells, unclosed } of splitRows(text, separator)) {
      const isCase = cells.some(Boolean);
      table.width = Math.max(table.width, cells.length);
      if (hasHeader && !table.header) {
        if (isCase) table.header = cells;
        continue;
      }
      rows.push(cells);
      table.cases += +isCase;
      table.decimal ||= findDecimal(cells);
      numbers?.learn(cells);
      if (isCase && cells.length !== (table.header ?? columns).length) {
        faults.uneven++;
        faults.firstUneven ||= rows.length;
      }
      if (unclosed) faults.firstUnclosed ||= rows.length;
      yield;
    }
    for (const [index, cells] of rows.entries()) {
      checkRow(cells, index + 1);
      yield;
    }
  }

  return { columns, table, faults, numbers, read, answersOf, stateOf };
}
