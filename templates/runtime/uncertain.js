// Reads an answer that names several states: one of them, as in red | orange, or each with a weight.
import { BLANK, UNREAD, trimAnswer } from "./spelling.js";

/**
 * Reads a weight such as 0.8 or 80%. Returns NaN for anything else.
 * @param {unknown} weight
 */
function readWeight(weight) {
  const [, number, percent] = /^((?:\d*\.)?\d+(?:e[-+]?\d+)?) ?(%?)$/i.exec(trimAnswer(weight)) ?? [];
  return +number / (percent ? 100 : 1);
}

/**
 * Tells whether an answer is an object of weights. Other objects, such as dates, have a text of their own.
 * @param {unknown} answer
 */
function isWeightMap(answer) {
  return typeof answer === "object" && answer && (!answer.toString || String(answer) === "[object Object]");
}

/**
 * Returns `locate`, which gives an answer's state, BLANK or UNREAD. For an uncertain answer it gives the number of
 * states, and leaves a weight for each in `stateWeights`. One that weighs all states alike tells nothing, and is BLANK.
 * @param {(answer: unknown) => number} locateOne Reads an answer that names one state.
 * @param {number} size The number of states.
 * @returns {{locate: (answer: unknown) => number, stateWeights: Float64Array}}
 */
export function uncertainLocator(locateOne, size) {
  const weights = new Float64Array(size);

  /**
   * Splits one part of an answer, such as `red: 80%`, at its colon. A part with no weight gets 1.
   * @param {unknown} part
   * @returns {unknown[]} Its name and its weight.
   */
  function splitPart(part) {
    return (locateOne(part) < 0 && /^(.*):(.*)$/s.exec(String(part))?.slice(1)) || [part, 1];
  }

  /**
   * Fills in the states' weights from an answer's parts, and returns what `locate` does.
   * @param {unknown[][]} parts Each a name and a weight.
   */
  function weighParts(parts) {
    weights.fill(0);
    for (const [name, written] of parts) {
      const state = locateOne(name);
      const weight = readWeight(written);
      if (state < 0 || !Number.isFinite(weight)) return UNREAD;
      weights[state] = Math.max(weights[state], weight);
    }
    const named = weights.filter(Boolean).length;
    if (!named) return parts.length ? UNREAD : BLANK;
    if (named === 1) return weights.findIndex(Boolean);
    return weights.every((weight) => weight === weights[0]) ? BLANK : size;
  }

  /**
   * Reads one state, a list, an object of weights, or a text such as `red | orange`.
   * @param {unknown} answer
   */
  function locate(answer) {
    if (Array.isArray(answer)) return weighParts(answer.map(splitPart));
    if (isWeightMap(answer)) return weighParts(Object.entries(Object(answer)));
    const state = locateOne(answer);
    // A colon needs its space where it stands alone, as 12:30 is a time.
    if (state !== UNREAD || !/\||: /.test(String(answer))) return state;
    return weighParts(String(answer).split("|").filter(trimAnswer).map(splitPart));
  }

  return { locate, stateWeights: weights };
}
