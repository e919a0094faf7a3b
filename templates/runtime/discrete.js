// Scores a predictor that has a list of states.
import { BLANK } from "./spelling.js";
import { sumOf } from "./sums.js";
import { uncertainLocator } from "./uncertain.js";

const MOST_BLANKS = 9;

/**
 * Returns the scorer of a predictor whose states are its attributes. An answer is a likelihood over those states,
 * and P(answer | outcome) is the sum of P(state | outcome) weighted by it. An answer that names one state puts all
 * of the weight there, so the sum is one row of the table.
 * @param {DiscretePredictor} predictor
 * @param {(answer: unknown) => number} locateOne Gives the state of an answer that names one, or BLANK or UNREAD.
 * @returns {Scorer}
 */
export function discreteScorer({ attributes, probabilities = [] }, locateOne) {
  const table = new Float64Array(probabilities.length * (probabilities[0]?.length ?? 0));
  probabilities.forEach((row, state) => table.set(row.map(Math.log), state * row.length));
  const size = attributes.length;
  const { locate: locateAny, stateWeights } = uncertainLocator(locateOne, size);
  /** @type {Map<unknown, number>} Nearly every answer is one of these, and then costs a single look-up. */
  const exact = new Map(attributes.map((name) => [name, locateOne(name)]));
  /** @param {unknown} answer */
  const locate = (answer) => exact.get(answer) ?? locateOther(answer);

  /**
   * Reads any other answer. A file spells "not known" in few ways and uses them often, so those are remembered.
   * @param {unknown} answer
   */
  function locateOther(answer) {
    const state = locateAny(answer);
    if (state === BLANK && typeof answer === "string" && exact.size < size + MOST_BLANKS) exact.set(answer, state);
    return state;
  }

  /** @param {Float64Array} logs */
  function addMixture(logs) {
    for (const outcome of logs.keys()) {
      logs[outcome] += Math.log(sumOf(probabilities.map((row, at) => stateWeights[at] * row[outcome])));
    }
  }

  return {
    locate,
    stateWeights,
    add(answer, logs) {
      const state = locate(answer);
      if (state === size) {
        addMixture(logs);
      } else if (state >= 0) {
        for (let outcome = 0; outcome < logs.length; outcome++) logs[outcome] += table[state * logs.length + outcome];
      }
      return state;
    },
  };
}
