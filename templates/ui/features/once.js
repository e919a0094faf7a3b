// Lists the answers that `count_once` sets aside, and does not suggest a question whose answer it would set aside.
import { isOutweighed } from "../../runtime/analysis/trials.js";
import { maybe, piece } from "../dom.js";
import { describeAnswer } from "../labels.js";
import { ruledEngine, rulesOf } from "../rules.js";

/** @type {Feature} */
export function onceFeature(app) {
  const list = piece(app, "aside-list")();
  const newItem = piece(app, "aside-item");
  maybe(app.root, ".steps")?.after(list);

  app.rankers.push((gains) => {
    for (const question of rulesOf(app).countOnce.flat()) {
      if (isOutweighed(ruledEngine(app), app.counted, question)) gains[question] = 0;
    }
  });

  return () => {
    const { setAside } = ruledEngine(app).sift(app.counted);
    const items = [...setAside].map(([question, stronger]) => {
      const values = { answer: describeAnswer(app, question), other: describeAnswer(app, stronger) };
      return newItem(app.say("rules.set_aside", values));
    });
    list.replaceChildren(...items);
    list.hidden = !items.length;
  };
}
