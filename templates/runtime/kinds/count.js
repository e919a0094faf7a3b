// A number of occurrences. Each one multiplies in this column's share of an outcome's occurrences.
import { numberReader } from "../numbers.js";
import { blankOrUnread } from "../spelling.js";

/**
 * Returns the scorer of a number of occurrences.
 * @param {CompiledPredictor & {probabilities: number[]}} predictor
 * @param {CompiledModel} model
 * @returns {Scorer}
 */
export function countScorer(predictor, model) {
  const read = numberReader(predictor, model);
  const logShares = predictor.probabilities.map(Math.log);
  return {
    add(answer, logs) {
      const times = read(answer);
      if (!(times >= 0)) return blankOrUnread(answer, model);
      if (times === 0) return 0;
      for (let outcome = 0; outcome < logs.length; outcome++) logs[outcome] += times * logShares[outcome];
      return 0;
    },
  };
}
