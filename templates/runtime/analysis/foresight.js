// What an open question would add to a calibrated model's answers.
import { answerWeigher } from "../overlap.js";
import { BLANK } from "../spelling.js";
import { sumOf } from "../sums.js";

/**
 * Returns the small gain that is given to a question which only repeats the answers, so that it is offered last.
 * @param {number} own Its weighed gain, in bits.
 */
function leftoverGain(own) {
  return Math.min(own, 0.002 + own / 50);
}

/**
 * Returns P(level | outcome) as [level][outcome]: each level's overall share times its lift. Returns no rows for a
 * predictor that has no table.
 * @param {CalibratedPredictor} predictor
 * @param {Question} question
 */
function levelChances({ evidence = [] }, { counts, near }) {
  const cases = near ?? counts ?? [];
  const table = evidence.map((row, level) => {
    const overall = sumOf(cases[level]) + 0.5;
    return row.map((log) => overall * Math.exp(log));
  });
  const totals = table[0]?.map((_, outcome) => sumOf(table.map((row) => row[outcome])));
  return table.map((row) => row.map((chance, outcome) => chance / totals[outcome]));
}

/**
 * Returns a function that gives each open question's gain.
 *
 * A set of answers is taken to tell the sum of what each would tell alone, times its weight. So a new answer adds its
 * own weighed gain, less what it takes from the weights of the others, and a copy of an answer adds next to nothing.
 * @param {CompiledModel} model
 * @param {Question[]} questions
 * @returns {Engine["weighGains"]}
 */
export function gainWeigher(model, questions) {
  const predictors = /** @type {CalibratedPredictor[]} */ (model.predictors);
  const weigh = answerWeigher(predictors);
  const tables = predictors.map((predictor, question) => levelChances(predictor, questions[question]));
  return (states, gainOf) => {
    const alone = tables.map(gainOf);
    const answered = Uint8Array.from(states, (state) => +(state >= 0));
    const count = answered.filter(Boolean).length;
    let takenByAny = 0;
    const takenBy = new Float64Array(predictors.length);
    predictors.forEach(({ neighbours, overlaps }, question) => {
      if (!answered[question]) return;
      const crowded = weigh(question, answered, count + 1);
      takenByAny += alone[question] * (weigh(question, answered, count) - crowded);
      neighbours.forEach((other, at) => {
        takenBy[other] += alone[question] * (crowded - 1 / (1 / crowded + overlaps[at]));
      });
    });
    return alone.map((gain, question) => {
      if (states[question] !== BLANK) return 0;
      const own = gain * weigh(question, answered, count + 1);
      return Math.max(own - takenByAny - takenBy[question], leftoverGain(own));
    });
  };
}
