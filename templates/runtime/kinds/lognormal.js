// A number whose logarithm has a normal curve for each outcome.
import { LOG_NORMAL_PEAK, normalScorer } from "../normal.js";
import { numberReader } from "../numbers.js";

/**
 * Returns the scorer of a number whose logarithm has normal curves.
 * @param {NormalPredictor} predictor
 * @param {CompiledModel} model
 */
export function lognormalScorer(predictor, model) {
  const scorer = normalScorer(predictor, model, Math.log);
  const read = numberReader(predictor, model);
  /** @param {unknown} answer The density of a number is that of its logarithm, divided by the number. */
  const sharedLog = (answer) => LOG_NORMAL_PEAK - Math.log(read(answer));
  return { ...scorer, sharedLog };
}
