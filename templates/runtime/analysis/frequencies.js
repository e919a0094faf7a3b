// A test's right and wrong results, as natural frequencies.
import { roundHalfUp } from "../wording.js";

/** @typedef {{question: number, detects: number, positive: number}} Test `positive` is one of its attributes. */

/**
 * Returns a test's sensitivity and specificity.
 * @param {CompiledModel} model
 * @param {Test} test
 */
export function testFigures({ predictors }, { question, detects, positive }) {
  const { probabilities } = /** @type {DiscretePredictor} */ (predictors[question]);
  return { sensitivity: probabilities[positive][detects], specificity: probabilities[1 - positive][1 - detects] };
}

/**
 * Returns the answers without a test's own, and without those that share a `count_once` list with the test.
 * @param {CompiledModel} model
 * @param {string[]} answers
 * @param {Test} test
 */
export function answersBefore({ rules }, answers, { question }) {
  const rivals = rules?.countOnce.filter((questions) => questions.includes(question)).flat() ?? [];
  return answers.map((answer, at) => (at === question || rivals.includes(at) ? "" : answer));
}

/**
 * Returns the number of cases at each node of a test's tree. The total is a power of ten, large enough to put about 100
 * cases or more on each branch.
 * @param {number} chance Of the outcome that the test detects, before its result.
 * @param {{sensitivity: number, specificity: number}} figures
 */
export function countNodes(chance, { sensitivity, specificity }) {
  const power = Math.ceil(Math.log10(99 / (Math.min(chance, 1 - chance) || 1)));
  const all = 10 ** Math.min(Math.max(power, 3), 9);
  const having = roundHalfUp(all * chance);
  const lacking = all - having;
  const found = roundHalfUp(having * sensitivity);
  const cleared = roundHalfUp(lacking * specificity);
  return { all, with: having, without: lacking, found, missed: having - found, cleared, alarmed: lacking - cleared };
}
