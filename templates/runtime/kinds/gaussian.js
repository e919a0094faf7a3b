// A number with a normal curve for each outcome.
import { normalScorer } from "../normal.js";

/**
 * Returns the scorer of a number with normal curves.
 * @param {NormalPredictor} predictor
 * @param {CompiledModel} model
 */
export function gaussianScorer(predictor, model) {
  return normalScorer(predictor, model, (value) => value);
}
