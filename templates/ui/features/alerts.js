// Shows the alerts that the answers raise, above any chance.
import { BLANK } from "../../runtime/spelling.js";
import { evaluateCase } from "../../runtime/result.js";
import { maybe, one, piece } from "../dom.js";
import { ruledEngine, rulesOf } from "../rules.js";

/** The gain of a question that is asked only for an alert. No other question's comes near it. */
const URGENT_GAIN = 1000;

/** @type {Feature} */
export function alertsFeature(app) {
  const { alerts, idle } = rulesOf(app);
  const box = piece(app, "alerts")();
  const newAlert = piece(app, "alert");
  const dock = maybe(app.root, ".dock");
  const watched = alerts.flatMap(({ when }) => when.map(({ question }) => question));
  let drawn = "";

  /** @param {string[]} answers */
  function findAlerts(answers) {
    return ruledEngine(app).guide(answers, evaluateCase(app.engine, answers, app.state)).alerts ?? [];
  }

  (maybe(app.root, "[data-section=result]") ?? one(app.root, "[data-section=form]")).prepend(box);
  app.remarks.push({ header: app.say("rules.alerts"), describe: (answers) => findAlerts(answers).join("; ") });
  app.rankers.push((gains) => {
    const open = idle.filter((question) => watched.includes(question) && app.result.states[question] === BLANK);
    for (const question of open) gains[question] = URGENT_GAIN;
  });

  return () => {
    // An unusual number raises its alert at once, although it moves no chance until it is confirmed.
    const raised = findAlerts(app.state.answers);
    app.alerts = raised;
    if (String(raised) !== drawn) box.replaceChildren(...raised.map((text) => newAlert(text)));
    drawn = String(raised);
    dock?.classList.toggle("alarmed", raised.length > 0);
    if (dock && raised.length) one(dock, "span").replaceChildren(raised.join(" "));
  };
}
