// Chooses a key's next question among all its outcomes, and lets the reader answer it without leaving its box.
import { separation } from "../../runtime/analysis/separation.js";
import { BLANK } from "../../runtime/spelling.js";
import { listCharacters } from "../characters.js";
import { pictureCopier } from "../copies.js";
import { every, one, piece, setText } from "../dom.js";
import { attributeLabel } from "../labels.js";

/** A character with more states than this is answered in the form, which has a search. */
const MOST_BUTTONS = 20;

/**
 * Returns a function that overwrites each open character's gain with one that weighs all the key's outcomes.
 * @param {App} app
 * @returns {(gains: number[]) => void}
 */
function characterRanker(app) {
  const characters = listCharacters(app);
  /** @type {((chances: number[]) => number)[]} By question. Each is made when it is first needed. */
  const measures = [];
  return (gains) => {
    const { views, states } = app.result;
    if (!views) return;
    for (const question of characters.filter((each) => states[each] === BLANK)) {
      measures[question] ??= separation(app.model.predictors[question]);
      gains[question] = measures[question](views.posterior);
    }
  };
}

/** @type {Feature} */
export function steeringFeature(app) {
  const copiers = app.fields.map((field) => pictureCopier(app, every(field, ".choice:not(.unknown)")));
  const newState = piece(app, "steering-state");
  const newSize = piece(app, "steering-size");
  const newDoubt = piece(app, "steering-doubt");
  app.rankers.push(characterRanker(app));

  /**
   * Returns a field and a button with which a size can be answered in the box of the next question.
   * @type {NonNullable<App["offerAnswers"]>}
   */
  function offerSize(question, withAction, goToField) {
    const box = newSize();
    const input = one(box, "input");
    setText(one(box, "span"), app.model.predictors[question].unit ?? "");
    input.inputMode = one(app.root, `input#q${question}`).getAttribute("inputmode") ?? "text";
    const button = withAction(one(box, "button"), () => {
      app.answer(question, app.fromField(input.value));
      // The form says what is wrong with a size that does not count.
      if (input.value && app.result.states[question] < 0) goToField();
    });
    input.onkeydown = ({ key }) => {
      if (key === "Enter") button.click();
    };
    return [box];
  }

  app.offerAnswers = (question, withAction, goToField) => {
    const { attributes, kind } = app.model.predictors[question];
    if (kind === "range") return offerSize(question, withAction, goToField);
    if (!attributes || attributes.length > MOST_BUTTONS) return undefined;
    const buttons = attributes.map((name, state) => {
      const button = newState(attributeLabel(app, question, state));
      copiers[question]?.(state, button);
      return withAction(button, () => app.answer(question, name));
    });
    const openTicks = app.doubts?.findOpener(question);
    return openTicks ? [...buttons, withAction(newDoubt(), openTicks)] : buttons;
  };
}
