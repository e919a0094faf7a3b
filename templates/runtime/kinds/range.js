// A size in an identification key: a normal curve for each outcome, above a level that allows for mistakes.
import { LOG_NORMAL_PEAK, normalScorer } from "../normal.js";
import { numberReader } from "../numbers.js";
import { logSum } from "../sums.js";

/**
 * Returns the scorer. An outcome whose size is not known takes the mean of the others' curves.
 * @param {RangePredictor} predictor
 * @param {CompiledModel} model
 * @returns {Scorer}
 */
export function rangeScorer(predictor, model) {
  const { unknown, mistakes, span } = predictor;
  const normal = normalScorer(predictor, model, (value) => value);
  const read = numberReader(predictor, model);
  const curves = new Float64Array(model.outcomes.length);
  const logCorrect = Math.log(1 - mistakes);
  const level = Math.log(mistakes / span) - LOG_NORMAL_PEAK;
  // A page asks about the same size at every change, so the last one's scores are kept.
  const scores = new Float64Array(curves.length);
  let scoredSize = NaN;

  /** Gives each outcome whose size is not known the mean density of the others. */
  function fillUnknown() {
    for (const outcome of unknown) curves[outcome] = -Infinity;
    const mean = logSum(curves) - Math.log(curves.length - unknown.length);
    for (const outcome of unknown) curves[outcome] = mean;
  }

  /** Writes in `scores` the logarithm of each curve's density mixed with the flat level of mistakes. */
  function scoreCurves() {
    if (unknown.length) fillUnknown();
    for (let outcome = 0; outcome < scores.length; outcome++) {
      const curve = logCorrect + curves[outcome];
      const higher = Math.max(curve, level);
      scores[outcome] = higher === -Infinity ? higher : higher + Math.log1p(Math.exp(-Math.abs(curve - level)));
    }
  }

  return {
    ...normal,
    add(answer, logs) {
      const size = read(answer);
      if (size !== scoredSize) {
        const state = normal.add(answer, curves.fill(0));
        if (state < 0) return state;
        scoreCurves();
        scoredSize = size;
      }
      for (let outcome = 0; outcome < logs.length; outcome++) logs[outcome] += scores[outcome];
      return 0;
    },
  };
}
