// Shows the focus's chance as an icon array: a dot for each of 1,000 cases.
import { roundHalfUp } from "../../runtime/wording.js";
import { every, setAttributes, setText } from "../dom.js";
import { hasFrequencies } from "../verdict.js";

const CASES = 1000;
const DOTS_IN_ROW = 50;

/**
 * Returns a path with a line for each row of so many dots. Its style strokes the lines as dots.
 * @param {number} dots
 */
function dotPath(dots) {
  let path = "";
  for (let row = 0; row * DOTS_IN_ROW < dots; row++) {
    path += `M0 ${row}h${Math.min(dots - row * DOTS_IN_ROW, DOTS_IN_ROW) - 0.5}`;
  }
  return path;
}

/** @type {Section} */
export function iconsSection(box, app) {
  const { say, count, state } = app;
  const { focus = 0 } = app.model;
  const labels = app.data.outcomes;
  const [allDots, focusDots] = every(box, "path");
  const [focusKey, othersKey] = every(box, "span");
  const others = labels.length === 2 ? labels[1 - focus] : say("icons.others");
  setAttributes(allDots, { d: dotPath(CASES) });

  return () => {
    const chance = app.result.views?.posterior[focus];
    box.hidden = chance === undefined || state.view === "likelihood" || !hasFrequencies(app);
    if (chance === undefined) return;
    const dots = roundHalfUp(chance * CASES);
    /**
     * Writes a number of dots. A share that only rounds to none or to all is written with < or >.
     * @param {number} n
     * @param {number} share What is only rare does not read as none of the cases.
     */
    function writeDots(n, share) {
      if (n === 0 && share > 0) return "<1";
      return n === CASES && share < 1 ? `>${count(CASES - 1)}` : count(n);
    }
    setAttributes(focusDots, { d: dotPath(dots) });
    setText(focusKey, say("icons.key", { n: writeDots(dots, chance), outcome: labels[focus] }));
    setText(othersKey, say("icons.key", { n: writeDots(CASES - dots, 1 - chance), outcome: others }));
  };
}
