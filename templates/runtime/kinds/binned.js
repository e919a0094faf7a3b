// A number cut into ranges. The answer is a number, the name of a range, or a limit such as <0.5 that lies
// within one range. A number on a cut goes up.
import { discreteScorer } from "../discrete.js";
import { numberReader, readWithUnit } from "../numbers.js";
import { blankOrUnread, trimAnswer } from "../spelling.js";

/**
 * Returns the scorer of a number that is put into ranges.
 * @param {DiscretePredictor & {cuts: number[]}} predictor
 * @param {CompiledModel} model
 */
export function binnedScorer(predictor, model) {
  const read = numberReader(predictor, model);
  const { cuts } = predictor;
  /** @param {number} number */
  const rangeOf = (number) => cuts.filter((cut) => cut <= number).length;

  /**
   * Returns the range that holds every number which a limit allows, or -1.
   * @param {string} text
   */
  function placeBound(text) {
    const [, sign, rest] = /^(<=|>=|[<>≤≥])(.*)$/.exec(text) ?? [];
    const limit = readWithUnit(rest, predictor);
    if (Number.isNaN(limit)) return -1;
    if (sign === "<") return cuts[0] < limit ? -1 : 0;
    if (sign === "<=" || sign === "≤") return rangeOf(limit) ? -1 : 0;
    return rangeOf(limit) < cuts.length ? -1 : cuts.length;
  }

  return discreteScorer(predictor, (answer) => {
    const number = read(answer);
    if (!Number.isNaN(number)) return rangeOf(number);
    const text = trimAnswer(answer);
    const range = predictor.attributes.includes(text) ? predictor.attributes.indexOf(text) : placeBound(text);
    return range >= 0 ? range : blankOrUnread(answer, model);
  });
}
