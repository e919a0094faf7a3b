// The page's words and number formats, as render/wording.py has them. A page carries only the words whose keys its
// scripts spell out in full, so never build a key from pieces.
import { readNumber } from "./numbers.js";

/**
 * Rounds a half up, even where a float falls just short of it, as Python does for the page.
 * @param {number} value
 */
export function roundHalfUp(value) {
  return Math.floor(value + 0.5 + 1e-7);
}

/**
 * Returns the functions that write words and numbers in one language.
 * @param {Record<string, string>} words
 */
export function wording(words) {
  const decimal = words["number.decimal"];

  /**
   * Returns a text with its blanks filled.
   * @param {string} key
   * @param {Record<string, string | number>} values
   */
  function say(key, values = {}) {
    return words[key].replace(/\{(\w+)\}/g, (blank, name) => String(values[name] ?? blank));
  }

  /**
   * Replaces English marks by the language's own.
   * @param {string} digits
   */
  function localise(digits) {
    return digits.replace(/[.,]/g, (mark) => words[mark === "." ? "number.decimal" : "number.group"]);
  }

  /**
   * Writes a number with so many decimals.
   * @param {number} value
   */
  function fixed(value, decimals = 4) {
    const scale = 10 ** decimals;
    return localise((roundHalfUp(value * scale) / scale).toFixed(decimals));
  }

  /**
   * Writes a number with at most so many significant digits.
   * @param {number} value
   */
  function number(value, digits = 4) {
    return localise(String(+value.toPrecision(digits)));
  }

  /**
   * Writes a number for a field.
   * @param {number} value
   */
  function editable(value) {
    return number(value, 6);
  }

  /**
   * Returns a field's text as an answer that means the same in every language. A lone mark before three digits is read
   * as the page's language has it: in German, 1.441 gives 1441 and 1,441 gives 1.441.
   * @param {string} text
   */
  function fromField(text) {
    const answer = text.replace(/^(\D*[1-9]\d{0,2})([.,])(?=\d{3}(?![.,]?\d))/, (_, whole, mark) => {
      return (mark === ",") === (decimal === ",") ? `${whole}.` : whole;
    });
    return decimal === "," ? answer : answer.replace(decimal, ".");
  }

  /**
   * Returns an answer as a field should show it: a number gets the page's decimal mark. `fromField` undoes this.
   * @param {string} answer
   */
  function toField(answer) {
    return answer.replace(/^([^.,]*\d)\.(?=\d+(?![.,]?\d))/, (_, whole) => whole + decimal);
  }

  /**
   * Reads the number in a field. Returns NaN if there is none.
   * @param {string} text
   */
  function read(text, unit = "") {
    return readNumber(fromField(text), unit);
  }

  /**
   * Writes a count with its thousands grouped.
   * @param {number | bigint} value
   */
  function count(value) {
    const digits = String(typeof value === "bigint" ? value : +value.toFixed(2));
    return localise(digits.replace(/\B(?=(\d{3})+(?!\d))/g, ","));
  }

  /**
   * Writes a share as a percentage. Extreme shares are written as <0.1% or >99.9%, unless `isExact` says that they are
   * certain.
   * @param {number} share
   * @returns {string}
   */
  function percent(share, isExact = false) {
    if (isExact) return say("number.percent", { n: Math.round(share * 100) });
    if (share < 0.001) return `<${percent(0.001)}`;
    if (share > 0.999) return `>${percent(0.999)}`;
    return say("number.percent", { n: fixed(share * 100, 1) });
  }

  /**
   * Lists the first few names, and says how many more there are.
   * @param {string[]} names
   */
  function list(names, most = 6) {
    const more = names.length > most ? ` (+${names.length - most})` : "";
    return names.slice(0, most).join(", ") + more;
  }

  return { say, fixed, number, editable, fromField, toField, read, count, percent, list };
}
