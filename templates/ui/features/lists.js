// Gives each long list of choices its search.
import { maybe } from "../dom.js";
import { startFields } from "../fields.js";
import { searchChoices } from "../search.js";

/**
 * Starts the search above each long list, and clears it if it hides a new answer.
 * @type {Feature}
 */
export function listsFeature(app) {
  return startFields(app, (field, question) => {
    const search = maybe(field, "input[type=search]");
    if (!search) return undefined;
    const reveal = searchChoices(search, field, (answer) => app.answer(question, answer));
    let drawnAnswer = "";
    return () => {
      if (drawnAnswer === app.state.answers[question]) return;
      drawnAnswer = app.state.answers[question];
      reveal(app.model.predictors[question].attributes?.[app.result.states[question]] ?? "");
    };
  });
}
