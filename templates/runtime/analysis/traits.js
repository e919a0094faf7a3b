// What a key's matrix says of one outcome, read back from the model's numbers.
import { numberReader } from "../numbers.js";
import { indicesWhere } from "../sums.js";

/** A size speaks against an outcome when it is more than so many standard deviations from the middle of its range. */
const FAR = 3;

/**
 * Returns the states that a key's matrix gives an outcome, each with whether it is rare. They are the states whose
 * probability is more than mistakes alone would give.
 * @param {DiscretePredictor} predictor
 * @param {number} outcome
 * @param {number} mistakes
 */
export function listStates({ probabilities }, outcome, mistakes) {
  const shares = probabilities.map((row) => row[outcome] - mistakes / probabilities.length);
  const most = Math.max(...shares);
  return indicesWhere(shares, (share) => share > 1e-9).map((state) => ({ state, isRare: shares[state] < most / 2 }));
}

/**
 * Returns the states that the reader ticked: those to which an answer gives its greatest weight.
 * @param {Scorer} scorer
 * @param {string} answer
 */
export function tickedStates({ locate, stateWeights }, answer) {
  const state = locate?.(answer) ?? -1;
  if (!stateWeights || state < 0) return [];
  if (state < stateWeights.length) return [state];
  const most = Math.max(...stateWeights);
  return indicesWhere(stateWeights, (weight) => weight === most);
}

/**
 * Returns a function that tells whether an answer contradicts an outcome. It never does if the outcome's cell is not
 * known.
 * @param {Engine} engine
 * @param {KeyFacts} key
 * @param {number} question
 * @param {string} answer
 * @returns {(outcome: number) => boolean}
 */
export function clashTester({ model, scorers }, key, question, answer) {
  const predictor = model.predictors[question];
  const unknown = new Set(key.unknown[question]);
  if (!predictor.attributes) {
    const { mean, sd } = /** @type {RangePredictor} */ (predictor);
    const size = numberReader(predictor, model)(answer);
    return (outcome) => !unknown.has(outcome) && Math.abs(size - mean[outcome]) > FAR * sd[outcome];
  }
  const ticked = tickedStates(scorers[question], answer);
  return (outcome) => {
    const states = listStates(/** @type {DiscretePredictor} */ (predictor), outcome, key.mistakes);
    return !unknown.has(outcome) && !states.some(({ state }) => ticked.includes(state));
  };
}

/**
 * Tells whether a character alone tells two outcomes apart: they share no state, or their ranges do not meet.
 * @param {CompiledPredictor} predictor
 * @param {number[]} pair Two outcomes whose cells are known.
 * @param {number} mistakes
 */
export function tellsApart(predictor, [first, second], mistakes) {
  if (!predictor.attributes) {
    const { mean, sd } = /** @type {RangePredictor} */ (predictor);
    return Math.abs(mean[first] - mean[second]) > 2.000001 * (sd[first] + sd[second]);
  }
  const discrete = /** @type {DiscretePredictor} */ (predictor);
  const states = new Set(listStates(discrete, first, mistakes).map(({ state }) => state));
  return !listStates(discrete, second, mistakes).some(({ state }) => states.has(state));
}
