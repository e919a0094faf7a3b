// Reads the columns of numbers in a batch: it settles their decimal marks, and finds their unusual values.
import { isOutside } from "../../runtime/analysis/limits.js";
import { numberReader } from "../../runtime/numbers.js";
import { UNREAD } from "../../runtime/spelling.js";
import { indicesWhere } from "../../runtime/sums.js";
import { faultCounter } from "../../runtime/tables/batch.js";
import { decimalMarks } from "../../runtime/tables/marks.js";
import { one } from "../dom.js";
import { describeFault } from "../faults.js";
import { numberLimits } from "../fields.js";
import { questionsNote } from "../verdict.js";

/**
 * Returns the limits of a question's number, or null if it takes none. Its field need not have been made.
 * @param {App} app
 * @param {number} question
 */
function findLimits({ data, model, fields }, question) {
  const { limits } = model.predictors[question];
  const field = fields[data.wide?.copies[question]?.like ?? question];
  const printed = numberLimits(one(field, "[name]"));
  return printed && limits ? { low: limits[0], high: limits[1] } : printed;
}

/** @type {Feature} */
export function marksFeature(app) {
  const { model } = app;
  const limits = model.predictors.map((_, question) => findLimits(app, question));
  // As in the data, the attribute 1200 may be written as 1,200.
  const takesNumbers = model.predictors.map(({ attributes }, question) => {
    return limits[question] || attributes?.every((name) => /^\d+$/.test(name));
  });
  const readers = model.predictors.map((predictor) => numberReader(predictor, model));

  /** @param {string} answer @param {number} question */
  function isUnusual(answer, question) {
    const range = limits[question];
    return !!range && isOutside(readers[question](answer), range);
  }

  // As in the form, a far-off number is more often a slip than a fact. One that moves no chance does no harm.
  app.doubtAnswers = (answers) => {
    const unusual = indicesWhere(answers.map(isUnusual), Boolean);
    const evidence = unusual.filter((question) => !model.rules?.idle.includes(question));
    return questionsNote(app, "batch.check", evidence);
  };

  app.numberColumns = ({ separator, columns }) => {
    const units = columns.map((question) => model.predictors[question]?.unit);
    const marks = decimalMarks(separator, units);
    const unusual = faultCounter();
    /** The first number whose mark nothing settles. */
    let ambiguous = "";
    return {
      learn: marks.learn,
      respell: (cell, at) => (takesNumbers[columns[at]] ? marks.respell(cell, at) : cell),

      check(place, at, answer, state) {
        if (!takesNumbers[place.question]) return;
        if (state === UNREAD && marks.isAmbiguous(place.cell, at)) ambiguous ||= place.cell;
        if (isUnusual(answer, place.question)) unusual.note(place);
      },

      notes() {
        const notes = ambiguous ? [app.say("batch.ambiguous", { answer: ambiguous })] : [];
        if (unusual.count) notes.push(describeFault(app, "batch.unusual", unusual));
        return notes;
      },
    };
  };
}
