// Shows a question only while its conditions hold.
import { conditionTester } from "../../runtime/conditions.js";
import { BLANK } from "../../runtime/spelling.js";
import { every } from "../dom.js";
import { ruledEngine, rulesOf } from "../rules.js";
import { questionsNote } from "../verdict.js";

/** The share of a closed question's gain that goes to a question that may open it. */
const OPENING_SHARE = 0.5;

/**
 * Hides each question whose `when` fails, and favours the open questions that could reveal a useful one.
 * @type {Feature}
 */
export function conditionsFeature(app) {
  const { when } = rulesOf(app);
  const parts = every(app.root, ".part");
  const allHold = conditionTester(app.engine);
  let sifting = ruledEngine(app).sift(app.counted);

  /**
   * Returns the labels of the questions that were answered although their `when` fails.
   * @param {string[]} answers
   */
  function nameUnmet(answers) {
    const { unmet } = ruledEngine(app).sift(answers);
    return unmet.map((question) => app.data.questions[question].label).join(", ");
  }

  app.remarks.push({ header: app.say("rules.left_out"), describe: nameUnmet });
  app.preparers.push(() => {
    sifting = ruledEngine(app).sift(app.counted);
    for (const [question] of when) {
      app.fields[question].hidden = sifting.closed.includes(question) || !!app.data.questions[question].unasked;
    }
    for (const part of parts) part.hidden = every(part, ".question").every((field) => field.hidden);
  });
  app.notes.push(() => questionsNote(app, "rules.unmet", sifting.unmet));
  app.rankers.push((gains) => {
    for (const [question, conditions] of [...when].reverse()) {
      const failing = conditions.filter((condition) => !allHold([condition], sifting.applying));
      const awaited = failing.map((condition) => condition.question);
      if (awaited.some((other) => app.result.states[other] !== BLANK)) continue;
      for (const other of awaited) gains[other] = Math.max(gains[other], gains[question] * OPENING_SHARE);
    }
  });
}
