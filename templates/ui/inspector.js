// The panel that shows one node's neighbours and its table.
import { combinationAt } from "../runtime/tables/combinations.js";
import { every, one, piece, setText } from "./dom.js";
import { tableCells } from "./table.js";

/** A node's table grows by so many rows at a time. */
const TABLE_ROWS = 200;

/**
 * Returns a function that shows a node in the panel, or hides the panel if it is given none.
 * @param {HTMLElement} panel
 * @param {App} app
 * @param {GraphNode[]} nodes
 * @param {(node: GraphNode) => void} goTo
 * @returns {(node?: GraphNode) => void}
 */
export function startInspector(panel, app, nodes, goTo) {
  const { say } = app;
  const body = one(panel, "tbody");
  const more = one(panel, "[data-more]");
  const [parentsLine, childrenLine] = every(panel, "[data-kin]");
  const newCell = tableCells(app);
  const newLead = piece(app, "kin-lead");
  const newLink = piece(app, "kin-link");

  /**
   * Adds the next rows of a node's table: one for each combination of its parents' states.
   * @param {GraphNode} node
   */
  function addRows({ parents, table, labels }) {
    const parentLabels = parents.map((parent) => nodes[parent].labels);
    const sizes = parentLabels.map(({ length }) => length);
    const total = table.length / labels.length;
    const end = Math.min(body.rows.length + TABLE_ROWS, total);
    for (let row = body.rows.length; row < end; row++) {
      const given = combinationAt(BigInt(row), sizes).map((state, at) => newCell.label(parentLabels[at][state]));
      const chances = labels.map((_, state) => newCell.figure(app.number(table[row * labels.length + state])));
      body.append(newCell.row([...given, ...chances]));
    }
    more.hidden = end === total;
  }

  /**
   * Fills a line with links to some nodes.
   * @param {HTMLElement} line
   * @param {string} lead
   * @param {GraphNode[]} relatives
   */
  function listRelatives(line, lead, relatives) {
    line.replaceChildren();
    if (relatives.length) line.append(newLead(lead));
    for (const node of relatives) {
      const link = newLink(node.label);
      link.onclick = () => goTo(node);
      line.append(link);
    }
  }

  return (node) => {
    panel.hidden = !node;
    if (!node) return;
    const parents = node.parents.map((parent) => nodes[parent]);
    const children = nodes.filter((other) => other.parents.includes(node.index));
    const parentNames = parents.map(({ label }) => label);
    setText(one(panel, "h3"), node.label);
    setText(one(panel, "[data-description]"), String(node.card.dataset.help));
    listRelatives(parentsLine, say("graph.parents"), parents);
    listRelatives(childrenLine, say("graph.children"), children);
    setText(one(panel, "caption"), say(parents.length ? "graph.given" : "graph.root", { name: node.label }));
    one(panel, "thead").replaceChildren(newCell.header(parentNames, node.labels));
    body.replaceChildren();
    addRows(node);
    more.onclick = () => addRows(node);
  };
}
