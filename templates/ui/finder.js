// The search for a card by its node's label or name.
import { searchKey } from "../runtime/search.js";
import { every, one, setAttributes, setText } from "./dom.js";

/**
 * Returns a text's words. Underscores, hyphens and brackets part words as spaces do.
 * @param {string} text
 */
function searchWords(text) {
  return searchKey(text)
    .split(/[\s\p{P}]+/u)
    .filter(Boolean);
}

/**
 * Returns the nodes that have every word of a search, in any order. One that has no other words comes first.
 * @param {GraphNode[]} nodes
 * @param {string} text
 */
function matchNodes(nodes, text) {
  const words = searchWords(text);
  if (!words.length) return [];
  const matches = nodes.filter(({ label, name }) =>
    words.every((word) => searchKey(`${label} ${name}`).includes(word)),
  );
  const exact = matches.filter(({ label }) => searchWords(label).join("") === words.join(""));
  return [...new Set([...exact, ...matches])];
}

/**
 * Starts the search. Enter and the two arrows step through its matches, and Enter goes into the card of a lone one.
 * @param {HTMLElement} box
 * @param {App} app
 * @param {GraphNode[]} nodes
 * @param {(node?: GraphNode) => void} preview Is called with the current match.
 */
export function startFinder(box, { say }, nodes, preview) {
  const search = one(box, "input[type=search]");
  const steppers = every(box, "[data-step]");
  /** @type {GraphNode[]} */
  let matches = [];
  let current = 0;

  /**
   * Moves forwards or backwards through the matches, and shows the current one.
   * @param {number} step
   */
  function stepBy(step) {
    const total = matches.length;
    const hasNoMatch = !total && !!search.value.trim();
    current = total && (current + step + total) % total;
    const place = total ? say("graph.match", { n: current + 1, total }) : "";
    setText(one(box, "[data-matches]"), hasNoMatch ? say("form.no_match") : place);
    setAttributes(search, { "aria-invalid": hasNoMatch });
    preview(matches[current]);
  }

  search.oninput = () => {
    matches = matchNodes(nodes, search.value);
    current = 0;
    for (const node of nodes) node.card.classList.toggle("found", matches.includes(node));
    for (const button of steppers) button.hidden = matches.length < 2;
    stepBy(0);
  };
  search.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    // Otherwise the key would go on to press the card's title.
    event.preventDefault();
    stepBy(event.shiftKey ? -1 : 1);
    if (matches.length === 1) matches[0].title.focus();
  };
  for (const button of steppers) button.onclick = () => stepBy(Number(button.dataset.step));
}
