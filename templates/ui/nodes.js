// The cards of a network's nodes: reading them, moving among them, and drawing their bars.
import { setBar } from "./bars.js";
import { every, maybe, one, setAttributes, setText } from "./dom.js";
import { observedState } from "./evidence.js";
import { stateChanceText } from "./shifts.js";

/**
 * Returns the network's nodes, each with its card.
 * @param {HTMLElement} stage
 * @param {NetworkNode[]} nodes
 * @returns {GraphNode[]}
 */
export function readCards(stage, nodes) {
  const cards = new Map(every(stage, ".node").map((card) => [Number(card.dataset.node), card]));
  return nodes.map((node) => {
    const card = /** @type {HTMLElement} */ (cards.get(node.index));
    return { ...node, card, title: one(card, ".name"), rows: every(card, ".state") };
  });
}

/**
 * Makes the cards one stop for the Tab key. Left and right go from card to card, and up and down within one.
 * @param {HTMLElement} stage
 */
export function startCardKeys(stage) {
  const cards = every(stage, ".node");
  const buttons = every(stage, "button");
  let current = buttons[0];
  for (const button of buttons) {
    button.disabled = false;
    button.tabIndex = button === current ? 0 : -1;
  }
  stage.tabIndex = -1;
  stage.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
  });
  stage.onkeydown = (event) => {
    const button = buttons.indexOf(current);
    const card = cards.findIndex((each) => each.contains(current));
    /** @type {Record<string, HTMLElement | undefined>} */
    const moves = {
      ArrowUp: buttons[button - 1],
      ArrowDown: buttons[button + 1],
      ArrowLeft: cards[card - 1],
      ArrowRight: cards[card + 1],
      Home: cards[0],
      End: cards.at(-1),
    };
    if (!(event.key in moves) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = moves[event.key] ?? current;
    (maybe(next, "button") ?? next).focus();
  };
}

/**
 * Draws a node's distribution, or dashes if there is none.
 * @param {App} app
 * @param {GraphNode} node
 * @param {number[] | undefined} shares
 * @param {NodeEvidence} [evidence] On this node.
 */
export function drawCard(app, { isAsked, card, rows }, shares, evidence) {
  const observed = observedState(evidence);
  rows.forEach((row, state) => {
    const text = stateChanceText(app, shares?.[state], shares);
    setText(row.children[1], text);
    row.classList.toggle("rare", text.length > 8);
    setBar(row, shares?.[state] ?? 0);
    if (isAsked) setAttributes(row, { "aria-pressed": state === observed });
  });
  card.classList.toggle("known", observed >= 0);
  card.classList.toggle("weighted", !!evidence && observed < 0);
}
