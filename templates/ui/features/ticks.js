// Keeps the tick boxes of each `choices` question in step with its answer.
import { tickVariances } from "../../runtime/analysis/ticks.js";
import { every } from "../dom.js";
import { startFields } from "../fields.js";
import { attributeLabel } from "../labels.js";

/**
 * Returns whether each option of a question is ticked, or undefined if it has no such answer.
 * @param {App} app
 * @param {number} question
 */
function currentTicks({ engine, state }, question) {
  const ticks = engine.scorers[question].readTicks?.(state.answers[question]);
  return Array.isArray(ticks) ? ticks : undefined;
}

/**
 * Starts one question's boxes, and returns their redraw. The last two are "none of these" and "not known".
 * @param {HTMLInputElement[]} boxes
 * @param {App} app
 * @param {number} question
 */
function startBoxes(boxes, app, question) {
  const options = boxes.slice(0, -2);
  for (const box of boxes) {
    box.oninput = () => {
      const ticked = options.includes(box) ? options : [box];
      const values = ticked.filter(({ checked }) => checked).map(({ value }) => value);
      app.answer(question, values.join("; "));
    };
  }
  return () => {
    const ticks = currentTicks(app, question);
    const checks = ticks ? [...ticks, !ticks.includes(true), false] : [...options.map(() => false), false, true];
    boxes.forEach((box, at) => {
      box.checked = checks[at];
      box.parentElement?.classList.toggle("chosen", box.checked);
    });
  };
}

/** @type {Feature} */
export function ticksFeature(app) {
  app.ticks = {
    describe(question) {
      const ticks = currentTicks(app, question);
      const labels = ticks?.flatMap((isTicked, option) => (isTicked ? attributeLabel(app, question, option) : []));
      return labels && (labels.join(", ") || app.say("choices.none"));
    },
    variances(question) {
      const ticks = currentTicks(app, question);
      return ticks && tickVariances(ticks, app.data.questions[question]);
    },
  };
  return startFields(app, (field, question) => {
    const boxes = /** @type {HTMLInputElement[]} */ (every(field, ".ticks input"));
    return boxes.length ? startBoxes(boxes, app, question) : undefined;
  });
}
