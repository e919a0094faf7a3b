// A network as cards. Clicking a state observes it, and clicking a name explains the node.
import { findLeaders } from "../../runtime/decision.js";
import { startChanges } from "../changes.js";
import { every, maybe, one, piece, setAttributes, setText } from "../dom.js";
import { observedState, shareNetworkCase } from "../evidence.js";
import { startFinder } from "../finder.js";
import { startInspector } from "../inspector.js";
import { startLikeliest } from "../likeliest.js";
import { drawCard, readCards, startCardKeys } from "../nodes.js";
import { startReasons } from "../reasons.js";
import { resizeList } from "../shifts.js";
import { startStage } from "../stage.js";

/**
 * Highlights the arcs that touch a node, or none.
 * @param {HTMLElement} stage
 * @param {GraphNode} [node]
 */
function traceArcs(stage, node) {
  for (const arc of every(stage, "path[data-ends]")) {
    const ends = String(arc.dataset.ends).split(" ");
    arc.classList.toggle("traced", ends.includes(String(node?.index)));
  }
}

/**
 * Lets the reader move about the graph, pick a node and click its states. Returns the redraws of the side panels.
 * @param {HTMLElement} box
 * @param {App} app
 * @param {NetworkCase} network
 * @param {GraphNode[]} nodes
 * @param {(node: GraphNode, state: number) => void} toggleState
 */
function exploreGraph(box, app, network, nodes, toggleState) {
  const stage = one(box, ".stage");
  const panel = one(box, ".picked");
  const home = nodes[network.outcome?.index ?? app.data.watch?.[0] ?? -1]?.card ?? one(stage, ".node");
  const view = startStage(stage, one(stage, "svg"), home.parentElement ?? home);
  const inspect = startInspector(one(box, ".inspector"), app, nodes, goTo);
  const reasons = startReasons(panel, app, network, (index) => focusCard(nodes[index]));
  const drawChanges = startChanges(one(box, ".changes"), app, network, (index) => goTo(nodes[index]));
  /** @type {GraphNode | undefined} */
  let selected;

  /**
   * Marks a node as the chosen one and fills the side panels with it. With no node, it clears them.
   * @param {GraphNode} [node]
   */
  function select(node) {
    selected = node;
    for (const each of nodes) setAttributes(each.title, { "aria-expanded": each === node });
    traceArcs(stage, node);
    inspect(node);
    reasons.pick(node);
    one(box, ".side").scrollTo(0, 0);
  }

  /**
   * Brings a node into view and selects it, without moving the focus.
   * @param {GraphNode} [node]
   */
  function preview(node) {
    if (node) view.visit(node.card);
    select(node);
  }

  /** @param {GraphNode} node */
  function focusCard(node) {
    view.visit(node.card);
    node.title.focus();
  }

  /**
   * Selects a node, and moves the view and the focus to its card.
   * @param {GraphNode} node
   */
  function goTo(node) {
    select(node);
    focusCard(node);
  }

  /**
   * Handles a click on a card: it zooms in from afar, toggles a state, or selects the node.
   * @param {GraphNode} node
   * @param {Element} target
   */
  function clickCard(node, target) {
    const state = node.rows.findIndex((row) => row.contains(target));
    if (view.isFar()) {
      // From afar a card is too small to aim within, so a click never observes.
      preview(node);
    } else if (state >= 0 && node.isAsked) {
      toggleState(node, state);
    } else {
      select(node);
      one(panel, "[data-chances]").scrollIntoView({ block: "nearest" });
    }
  }

  for (const node of nodes) {
    const { card } = node;
    card.onpointerenter = () => traceArcs(stage, node);
    card.onpointerleave = () => traceArcs(stage, selected);
    card.onclick = ({ target }) => clickCard(node, /** @type {Element} */ (target));
    card.addEventListener("focusin", () => {
      if (view.isFar() && maybe(card, ":focus-visible")) view.visit(card);
    });
  }
  for (const button of every(box, "[data-zoom]")) button.onclick = () => view.zoomBy(Number(button.dataset.zoom));
  one(box, "[data-fit]").onclick = view.fit;
  one(box, "[data-close]").onclick = () => {
    selected?.title.focus();
    select();
  };
  startCardKeys(stage);
  startFinder(box, app, nodes, preview);
  select();
  return [drawChanges, reasons.draw];
}

/**
 * Starts the buttons that show the evidence and take it back. Returns their redraw.
 * @param {HTMLElement} chips
 * @param {App} app
 * @param {NetworkCase} network
 */
function startChips(chips, app, { nodes, currentBeliefs, describe, enter }) {
  const newChip = piece(app, "graph-chip");
  return () => {
    const { evidence, conflict } = currentBeliefs();
    resizeList(chips, evidence.length, newChip).forEach((chip, at) => {
      const answer = describe(evidence[at]);
      setText(chip, answer);
      setAttributes(chip, { "aria-label": app.say("graph.forget", { answer }) });
      chip.classList.toggle("clash", conflict.includes(evidence[at]));
      chip.onclick = () => {
        chips.focus();
        enter(nodes[evidence[at].node], "");
      };
    });
  };
}

/** @type {Section} */
export function graphSection(box, app) {
  const network = shareNetworkCase(app);
  const stage = one(box, ".stage");
  const warning = one(box, "[data-conflict]");
  const nodes = readCards(stage, network.nodes);

  /**
   * Observes a node's state, or takes the observation back if it is the current one.
   * @param {GraphNode} node
   * @param {number} state
   */
  function toggleState(node, state) {
    const own = network.currentBeliefs().evidence.find((each) => each.node === node.index);
    // A warning may come or go above the graph, which must not move from under the pointer.
    const { top } = stage.getBoundingClientRect();
    network.enter(node, state === observedState(own) ? "" : node.states[state]);
    scrollBy({ top: stage.getBoundingClientRect().top - top, behavior: "instant" });
  }

  function drawCards() {
    const { evidence, after, conflict } = network.currentBeliefs();
    const evidenceOn = new Map(evidence.map((each) => [each.node, each]));
    for (const node of nodes) {
      const own = evidenceOn.get(node.index);
      drawCard(app, node, after?.[node.index], own);
      node.card.classList.toggle("clash", !!own && conflict.includes(own));
    }
    stage.classList.toggle("moved", !!after && evidence.length > 0);
    one(box, "[data-nothing]").hidden = evidence.length > 0;
    setText(warning, network.describeConflict());
  }

  /** Names the outcome's likeliest state under the graph, where its card may be out of view. */
  function drawLeader() {
    const { after } = network.currentBeliefs();
    const outcome = nodes[network.outcome?.index ?? -1];
    const leader = after && outcome?.rows[findLeaders(after[outcome.index], app.model)[0]];
    setText(one(box, "[data-leader]"), leader ? `${outcome.label}: ${leader.textContent}` : "");
  }

  const redraws = [
    drawCards,
    drawLeader,
    startChips(one(box, ".observed"), app, network),
    startLikeliest(box, app, network, nodes),
    ...exploreGraph(box, app, network, nodes, toggleState),
  ];
  // Outside its section the warning stays in view over the form as well.
  box.before(warning);
  one(box, "[data-forget]").onclick = () => one(app.root, "[data-clear]").click();
  if (app.root.matches(".widget")) one(box, "[data-link]").remove();
  return () => redraws.forEach((redraw) => redraw());
}
