// Something that is present (state 0) or absent (state 1). A number above 0 is present.
import { discreteScorer } from "../discrete.js";
import { readNumber } from "../numbers.js";
import { BLANK, UNREAD, aliasFinder, isBlank, trimAnswer } from "../spelling.js";

/**
 * Returns the scorer of a predictor that is present or absent. It reads words for yes and no, and numbers.
 * @param {DiscretePredictor} predictor
 * @param {CompiledModel} model
 */
export function bernoulliScorer(predictor, model) {
  const findAlias = predictor.aliases && aliasFinder(predictor);
  return discreteScorer(predictor, (answer) => {
    const alias = findAlias?.(answer);
    if (alias !== undefined) return alias;
    if (isBlank(answer, model)) return BLANK;
    const number = readNumber(answer);
    if (number > 0 || /^(present|yes|y|true|t)\.?$/i.test(trimAnswer(answer))) return 0;
    if (number <= 0 || /^(absent|no|n|false|f)\.?$/i.test(trimAnswer(answer))) return 1;
    return UNREAD;
  });
}
