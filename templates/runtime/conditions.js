// Tests conditions on answers, as model/conditions.py does.
import { numberReader } from "./numbers.js";

/** A state of an uncertain answer is a real possibility if it has this share of the greatest weight. */
const REAL_WEIGHT = 0.5;

/**
 * Returns a function that tells whether all of some conditions hold. None holds for an answer that is not known.
 * An uncertain answer meets a condition only if all its states do. With `mayHold`, one real possibility is enough.
 * @param {Engine} engine
 * @returns {(conditions: Condition[], answers: Answers) => boolean}
 */
export function conditionTester({ model, scorers }, mayHold = false) {
  /**
   * Tells whether an answer is one of a condition's states, or ticks one of them.
   * @param {Condition} condition
   * @param {unknown} answer
   */
  function isAmongStates({ question, states }, answer) {
    const { locate, readTicks, stateWeights = [] } = scorers[question];
    const ticks = readTicks?.(answer);
    if (Array.isArray(ticks)) return states.some((state) => ticks[state]);
    const state = locate?.(answer) ?? -1;
    if (state !== stateWeights.length) return states.includes(state);
    if (!mayHold) return [...stateWeights].every((weight, at) => !weight || states.includes(at));
    const enough = REAL_WEIGHT * Math.max(...stateWeights);
    return states.some((each) => stateWeights[each] >= enough);
  }

  /**
   * Tells whether an answer is a number within a condition's span.
   * @param {Condition} condition
   * @param {unknown} answer
   */
  function isInSpan({ question, span }, answer) {
    if (!span) return false;
    const predictor = model.predictors[question];
    const number = numberReader(predictor, model)(answer);
    return span[0] <= number && number <= span[1];
  }

  return (conditions, answers) => {
    return conditions.every((condition) => {
      const answer = answers[condition.question];
      return (condition.states.length > 0 && isAmongStates(condition, answer)) || isInSpan(condition, answer);
    });
  };
}
