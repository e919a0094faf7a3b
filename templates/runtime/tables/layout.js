// Works out how a pasted text is laid out, and which question each of its columns answers.
import { evaluateCase } from "../result.js";
import { searchKey } from "../search.js";
import { UNREAD, nameFinder } from "../spelling.js";
import { splitRows } from "./rows.js";

/**
 * @typedef {object} Layout
 * @property {string} separator
 * @property {boolean} hasHeader Whether the first row that is not blank names the columns.
 * @property {number[]} columns Each one's question, or -1.
 * @property {boolean} [isGuess] Whether a column was taken for the text only because it is the longest.
 */

/**
 * Returns one key for "Bill length (mm)" and bill_length_mm.
 * @param {string} header
 */
function headerKey(header) {
  return searchKey(header).replace(/^'|[\s_()[\].:?-]/g, "");
}

/**
 * Returns a function that finds the question that a header names, or -1. A header may end with the question's unit.
 * It may end with anything in brackets if the question has no unit, but another unit is no match.
 * @param {CompiledModel} model
 * @param {Question[]} questions
 * @returns {(header: string) => number}
 */
function questionFinder({ predictors }, questions) {
  const titles = [predictors.map(({ name }) => name), questions.map(({ label }) => label)];
  const withUnits = titles.map((names) => names.map((name, at) => name + (predictors[at].unit ?? "")));
  const exact = titles.map(nameFinder);
  const loose = [...titles, ...withUnits].map((names) => nameFinder(names.map(headerKey)));
  const finders = [...exact, ...loose.map((find) => (/** @type {string} */ header) => find(headerKey(header)))];

  /** @param {string} header */
  const findQuestion = (header) => finders.map((find) => find(header)).find((found) => found !== undefined) ?? -1;

  return (header) => {
    const question = findQuestion(header);
    if (question >= 0) return question;
    const bare = findQuestion(header.replace(/[([][^([]*[)\]]$/, ""));
    return predictors[bare]?.unit ? -1 : bare;
  };
}

/**
 * Returns the first few rows that are not blank.
 * @param {string} text
 * @param {string} separator
 */
export function firstRows(text, separator) {
  const rows = [];
  for (const { cells } of splitRows(text, separator)) {
    if (cells.some(Boolean)) rows.push(cells);
    if (rows.length > 9) break;
  }
  return rows;
}

/**
 * Returns the layout that makes the most sense of a text's first rows.
 * @param {string} text
 * @param {Engine} engine
 * @param {Question[]} questions
 * @returns {Layout}
 */
export function detectLayout(text, engine, questions) {
  const findQuestion = questionFinder(engine.model, questions);
  const hasText = questions.some(({ family }) => family === "prose");

  /**
   * Returns the layout that one separator gives, with a `fit` that is higher the more of its cells can be read.
   * @param {string} separator
   * @returns {Layout & {fit: number}}
   */
  function tryLayout(separator) {
    const [cells = [], ...others] = firstRows(text, separator);
    const matches = cells.map(findQuestion);
    // Of two columns with one name, the first counts.
    const columns = matches.map((question, at) => (matches.indexOf(question) === at ? question : -1));
    const names = columns.filter((question) => question >= 0).length;
    const { states } = evaluateCase(engine, cells, engine.model);
    const readable = states.slice(0, cells.length).filter((state) => state !== UNREAD).length;
    if (names > 1 || (names === 1 && readable <= 1)) return { separator, hasHeader: true, columns, fit: names + 0.5 };

    const isTable = cells.length > 1 && others[0]?.length === cells.length;
    // Surplus cells cost less than one readable cell gains, and the right number of cells breaks a tie.
    const surplus = Math.max(cells.length - questions.length, 0);
    const penalty = isTable && questions.some(({ family }) => family !== "prose") ? -0.1 : surplus / (surplus + 1);
    const fit = readable - penalty + (cells.length === questions.length ? 0.25 : 0);
    return { separator, hasHeader: false, columns: [...questions.keys()], fit };
  }

  // The spaces in a text separate nothing.
  const separators = hasText ? ["\t", ";", ",", ""] : ["\t", ";", ",", " ", ""];
  return separators.map(tryLayout).reduce((best, layout) => (layout.fit > best.fit ? layout : best));
}
