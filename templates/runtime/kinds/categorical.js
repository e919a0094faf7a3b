// One of a list of attributes.
import { discreteScorer } from "../discrete.js";
import { BLANK, aliasFinder, blankOrUnread, nameFinder } from "../spelling.js";

/**
 * Returns the scorer of a predictor whose answer is an attribute's name, or an alias of one.
 * @param {DiscretePredictor} predictor
 * @param {CompiledModel} model
 */
export function categoricalScorer(predictor, model) {
  const find = nameFinder(predictor.attributes);
  const findAlias = aliasFinder(predictor);
  return discreteScorer(predictor, (answer) => {
    if (answer == null || answer === "") return BLANK;
    return find(answer) ?? findAlias(answer) ?? blankOrUnread(answer, model);
  });
}
