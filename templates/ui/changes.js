// What moved, beside the graph: the watched nodes, and the largest changes among the others.
import { findRisenState, rankChanges } from "../runtime/analysis/influence.js";
import { every, one, piece, setAttributes } from "./dom.js";
import { addNodeShifts, drawShift, resizeList } from "./shifts.js";

const MOST_CHANGES = 8;
/** A smaller change would not show in a figure. */
const LEAST_CHANGE = 0.001;

/**
 * Starts the panel, and returns its redraw.
 * @param {HTMLElement} panel
 * @param {App} app
 * @param {NetworkCase} network
 * @param {(index: number) => void} goTo Is called with the node of a row that is clicked.
 */
export function startChanges(panel, app, { nodes, outcome, currentBeliefs }, goTo) {
  const list = one(panel, "[data-changes]");
  const sinceButtons = every(panel, "[data-since]");
  const newChange = piece(app, "change");
  const pinned = new Set([...(outcome ? [outcome.index] : []), ...(app.data.watch ?? [])]);
  const pinnedRedraws = [...pinned].map((index) => addNodeShifts(app, one(panel, "[data-pinned]"), nodes[index]).draw);
  let since = "start";

  /** Shows the watched nodes' chances, and the largest changes among the other unobserved nodes. */
  function draw() {
    const { evidence, before, previous, after } = currentBeliefs();
    const earlier = since === "start" ? before : previous;
    for (const redraw of pinnedRedraws) redraw(earlier, after);
    for (const button of sinceButtons) setAttributes(button, { "aria-pressed": button.dataset.since === since });

    const skipped = new Set([...pinned, ...evidence.map(({ node }) => node)]);
    const ranked = after ? rankChanges(earlier, after) : [];
    const changes = ranked.filter(({ node, change }) => change >= LEAST_CHANGE && !skipped.has(node));
    const rows = resizeList(list, Math.min(changes.length, MOST_CHANGES), newChange);
    rows.forEach((row, rank) => {
      const { index, label, labels } = nodes[changes[rank].node];
      const chances = after?.[index] ?? [];
      const state = findRisenState(earlier[index], chances);
      drawShift(app, one(row, "button"), `${label}: ${labels[state]}`, state, earlier[index], chances);
      row.onclick = () => goTo(index);
    });
    one(panel, "[data-still]").hidden = rows.length > 0;
  }

  for (const button of sinceButtons) {
    button.onclick = () => {
      since = String(button.dataset.since);
      draw();
    };
  }
  return draw;
}
