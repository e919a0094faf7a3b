// Tries the answers that an open question could get, to see what they would do under the author's rules.
import { findBand } from "../guidance.js";
import { evaluateCase } from "../result.js";

/** Only so many answers to a question are tried for another action, which keeps a large model quick. */
const MOST_ANSWERS = 24;

/**
 * Returns the answers with one of them changed.
 * @param {string[]} answers
 * @param {number} question
 * @param {string} answer
 */
function supposeAnswer(answers, question, answer) {
  return answers.map((old, at) => (at === question ? answer : old));
}

/**
 * Returns the answers to try for a question: its attributes, its knots, or numbers spread across its normal curves.
 * @param {Partial<CalibratedPredictor & NormalPredictor>} predictor
 */
function listPossibleAnswers({ kind, attributes, knots, mean = [], sd = [] }) {
  const normal = mean.flatMap((centre, outcome) => [-2, 0, 2].map((z) => centre + z * sd[outcome]));
  const answers = attributes ?? knots ?? (kind === "lognormal" ? normal.map(Math.exp) : normal);
  return answers.slice(0, MOST_ANSWERS).map(String);
}

/**
 * Tells whether some answer to a question would move the result into another band of `actions`.
 * @param {Engine} engine
 * @param {{answers: string[], priors: number[], costs: number[]}} choices The reader's.
 * @param {number} question
 * @param {number} band That of those choices.
 */
export function couldLeaveBand(engine, choices, question, band) {
  return listPossibleAnswers(engine.model.predictors[question]).some((answer) => {
    const tried = evaluateCase(engine, supposeAnswer(choices.answers, question, answer), choices);
    return tried.views && findBand(engine.model, tried) !== band;
  });
}

/**
 * Tells whether `count_once` would set a question aside, whichever attribute were its answer.
 * @param {RuledEngine} engine
 * @param {string[]} answers
 * @param {number} question
 */
export function isOutweighed({ model, sift }, answers, question) {
  const { attributes } = model.predictors[question];
  return !!attributes?.every((name) => sift(supposeAnswer(answers, question, name)).setAside.has(question));
}
