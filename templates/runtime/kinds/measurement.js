// A number that is asked only for conditions and alerts. It tells nothing of the outcomes.
import { numberReader } from "../numbers.js";
import { blankOrUnread } from "../spelling.js";

/**
 * Returns a scorer that only checks that the answer is a number, and adds no evidence.
 * @param {CompiledPredictor} predictor
 * @param {CompiledModel} model
 * @returns {Scorer}
 */
export function measurementScorer(predictor, model) {
  const read = numberReader(predictor, model);
  return { add: (answer) => (Number.isNaN(read(answer)) ? blankOrUnread(answer, model) : 0) };
}
