// Names the numbers that are outside their predictor's limits, as in model/unusual.py.
import { numberReader } from "./numbers.js";

/**
 * Returns a maker of engines whose explanations name such numbers, and then give no action.
 * @param {(model: CompiledModel, kinds: Kinds) => Engine & Partial<Pick<RuledEngine, "sift">>} makeEngine
 * @returns {(model: CompiledModel, kinds: Kinds) => Engine}
 */
export function withLimits(makeEngine) {
  return (model, kinds) => {
    const engine = makeEngine(model, kinds);
    const readers = model.predictors.map((predictor) => predictor.limits && numberReader(predictor, model));
    engine.doubts = (answers) => {
      const counted = engine.sift?.(answers).counted ?? answers;
      const unusual = model.predictors.filter(({ limits }, question) => {
        const number = readers[question]?.(counted[question]) ?? NaN;
        return limits && (number < limits[0] || number > limits[1]);
      });
      if (!unusual.length) return {};
      return { unusual: unusual.map(({ name }) => name), ...(model.rules?.bands.length && { action: null }) };
    };
    return engine;
  };
}
