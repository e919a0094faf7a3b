// What evidence does to a network's nodes: which it moved, what each piece contributed, and what to ask next.
import { indicesWhere, sumOf } from "../sums.js";
import { discreteGain } from "./gain.js";

/** @import {NodeLikelihood} from "../junction.js" */
/** @typedef {(evidence: NodeLikelihood[]) => number[][] | null} Inference Gives chances as [node][state], or null. */

/**
 * Returns the state whose chance rose most.
 * @param {number[]} before
 * @param {number[]} after
 */
export function findRisenState(before, after) {
  const rises = after.map((chance, state) => chance - before[state]);
  return rises.indexOf(Math.max(...rises));
}

/**
 * Returns every node with its change, from the largest. A change is the total variation distance: how much chance
 * went from some of the node's states to its others.
 * @param {number[][]} before As [node][state].
 * @param {number[][]} after
 */
export function rankChanges(before, after) {
  const changes = after.map((chances, node) => {
    const moves = chances.map((chance, state) => Math.abs(chance - before[node][state]));
    return { node, change: sumOf(moves) / 2 };
  });
  return changes.sort((a, b) => b.change - a.change);
}

/**
 * Leaves out each piece of evidence in turn, and returns the target node's chances without it, as [piece][state]. The
 * result does not depend on the order in which the evidence was entered.
 * @param {(evidence: NodeLikelihood[], node: number) => number[]} inferNode Gives one node's chances.
 * @param {NodeLikelihood[]} evidence
 * @param {number} target
 */
export function leaveEachOut(inferNode, evidence, target) {
  return evidence.map((omitted) => {
    const others = evidence.filter((piece) => piece !== omitted);
    return inferNode(others, target);
  });
}

/**
 * Returns what observing each node is expected to tell of a target: their mutual information given the evidence, as a
 * share of the target's entropy. It takes one inference for each state of the target, however many nodes there are.
 * @param {Inference} infer
 * @param {NodeLikelihood[]} evidence
 * @param {number[][]} chances Given that evidence, as [node][state].
 * @param {number} target
 */
export function expectedShares(infer, evidence, chances, target) {
  const own = chances[target];
  const possible = indicesWhere(own, (chance) => chance > 0);
  const entropy = -sumOf(possible.map((state) => own[state] * Math.log2(own[state])));
  if (!entropy) return chances.map(() => 0);
  const given = own.map((chance, state) => {
    const weights = own.map((_, other) => Number(other === state));
    return chance > 0 ? infer([...evidence, { node: target, weights }]) : null;
  });
  return chances.map((states, node) => {
    const table = states.map((_, state) => given.map((supposed) => supposed?.[node][state] ?? 0));
    return discreteGain(table, possible, own) / entropy;
  });
}
