// What the answers rule out.
import { indicesWhere } from "../sums.js";

/**
 * Returns the questions whose answers count.
 * @param {Result} result
 */
export function answeredQuestions({ states }) {
  return indicesWhere(states, (state) => state >= 0);
}

/**
 * Returns, for each outcome, whether it is still possible in a view. One whose chance merely underflows to 0 is
 * possible.
 * @param {Result} result
 * @param {number[]} priors
 * @param {View} view
 */
export function possibleOutcomes({ logs }, priors, view) {
  return priors.map((prior, outcome) => logs[outcome] > -Infinity && (view === "likelihood" || prior > 0));
}

/**
 * Returns a minimal set of the questions whose answers are impossible together. Each answer is left out in turn, and is
 * put back only if the case is possible without it.
 * @param {string[]} answers
 * @param {number[]} answered The questions whose answers count.
 * @param {(answers: string[]) => unknown} isPossible
 */
export function findConflict(answers, answered, isPossible) {
  const fewer = [...answers];
  return answered.filter((question) => {
    fewer[question] = "";
    if (!isPossible(fewer)) return false;
    fewer[question] = answers[question];
    return true;
  });
}
