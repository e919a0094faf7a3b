// Exact inference on a junction tree, by Hugin propagation. On load every row of every clique is made a conditional
// distribution. From then on a branch without evidence would send only ones, and is skipped.
import { addProjectedLogs, cliqueProjection, collectJunctionLogs, junctionLayout } from "./cliques.js";
import { findLikeliest } from "./likeliest.js";

/** @import {JunctionClique} from "./cliques.js" */
/** @typedef {{node: number, weights: ArrayLike<number>}} NodeLikelihood A weight for each state of a node. */

/**
 * Returns the functions that query a network. Evidence on a node is a likelihood over its states. The usual case
 * is that one state was seen, which `observed` holds for each node, or else -1. `likelihoods` holds any others.
 * A result is null for impossible evidence, and otherwise lasts only until the next call.
 * @param {CompiledNetwork} network
 */
export function junctionTree(network) {
  // Products are never rescaled. While their total is above this, whatever underflows is too small to matter.
  const SAFE_TOTAL = 1e-200;
  const sizes = network.nodes.map((node) => node.states.length);
  const offsets = new Int32Array(sizes.length + 1);
  for (const [node, size] of sizes.entries()) offsets[node + 1] = offsets[node] + size;
  const { cliques, entries, rows } = junctionLayout(network, sizes);
  /** @type {number[]} */
  const homes = Array(sizes.length);
  for (const [position, { node }] of cliques.entries()) homes[node] = position;

  const beliefs = new Float64Array(entries);
  const messages = new Float64Array(rows);
  const separators = new Float64Array(rows);
  const reached = new Uint8Array(cliques.length);
  const marginals = new Float64Array(offsets[sizes.length]);

  const priorLogs = new Float64Array(entries);
  network.nodes.forEach(({ parents, table }, node) => {
    const host = network.hosts[node];
    const entryOf = cliqueProjection(network.cliques[host], [...parents, node], sizes, 0);
    addProjectedLogs(priorLogs, cliques[host].start, entryOf, Float64Array.from(table, Math.log));
  });
  collectJunctionLogs(cliques, priorLogs, messages);
  const priors = priorLogs.map(Math.exp);

  /**
   * Sums each row of a clique, keeping only the observed column, and multiplies the sums into its parent.
   * @param {JunctionClique} clique
   * @param {number} seen The observed state, or -1.
   */
  function sendUp({ width, start, end, firstRow, parent, rowOf: { outer, inner } }, seen) {
    for (let first = start, row = firstRow; first < end; first += width, row++) {
      let total = 0;
      for (let state = 0; state < width; state++) {
        if (seen < 0 || seen === state) total += beliefs[first + state];
        else beliefs[first + state] = 0;
      }
      messages[row] = total;
    }
    if (parent < 0) return;
    reached[parent] = 1;
    for (let block = 0, entry = cliques[parent].start; block < outer.length; block++) {
      const base = outer[block];
      for (let i = 0; i < inner.length; i++) beliefs[entry++] *= messages[base + inner[i]];
    }
  }

  /**
   * Enters the evidence, and passes messages from the leaves to the roots.
   * @param {Int32Array} observed
   * @param {NodeLikelihood[]} likelihoods
   * @returns {boolean} Whether the evidence is possible.
   */
  function collect(observed, likelihoods) {
    beliefs.set(priors);
    messages.fill(1);
    separators.fill(0);
    marginals.fill(0);
    reached.fill(0);
    for (const { node, weights } of likelihoods) {
      const { width, start, end } = cliques[homes[node]];
      let heaviest = Number.MIN_VALUE;
      for (let state = 0; state < width; state++) heaviest = Math.max(heaviest, weights[state]);
      for (let state = 0; state < width; state++) {
        const weight = weights[state] / heaviest;
        for (let i = start + state; i < end; i += width) beliefs[i] *= weight;
      }
      reached[homes[node]] = 1;
    }
    for (let position = cliques.length - 1; position >= 0; position--) {
      const clique = cliques[position];
      const seen = observed[clique.node];
      if (seen >= 0 || reached[position]) sendUp(clique, seen);
      if (clique.parent < 0 && messages[clique.firstRow] < SAFE_TOTAL) {
        return collectUnlikely(observed, likelihoods);
      }
    }
    return true;
  }

  /**
   * Collects in logarithms, and leaves each clique's log P(node | separator, evidence) in `beliefs`.
   * @type {typeof collect}
   */
  function collectLogs(observed, likelihoods) {
    beliefs.set(priorLogs);
    for (const { node, width, start, end } of cliques) {
      if (observed[node] < 0) continue;
      for (let i = start; i < end; i++) if ((i - start) % width !== observed[node]) beliefs[i] = -Infinity;
    }
    for (const { node, weights } of likelihoods) {
      const { width, start, end } = cliques[homes[node]];
      const logs = Array.from(weights, Math.log);
      for (let i = start; i < end; i++) beliefs[i] += logs[(i - start) % width];
    }
    return collectJunctionLogs(cliques, beliefs, messages);
  }

  /**
   * Collects again in logarithms, for evidence that is impossible or so unlikely that plain products may have
   * underflowed.
   * @type {typeof collect}
   */
  function collectUnlikely(observed, likelihoods) {
    if (!collectLogs(observed, likelihoods)) return false;
    for (let i = 0; i < entries; i++) beliefs[i] = Math.exp(beliefs[i]);
    messages.fill(1);
    return true;
  }

  /**
   * Makes a clique's table its joint distribution, from its parent's, and sums its columns into the node's marginal.
   * @param {JunctionClique} clique
   */
  function sendDown({ node, width, start, end, firstRow, parent, rowOf: { outer, inner } }) {
    if (parent < 0) separators[firstRow] = 1;
    else {
      for (let block = 0, entry = cliques[parent].start; block < outer.length; block++) {
        const base = outer[block];
        for (let i = 0; i < inner.length; i++) separators[base + inner[i]] += beliefs[entry++];
      }
    }
    const offset = offsets[node];
    for (let first = start, row = firstRow; first < end; first += width, row++) {
      const scale = separators[row] > 0 ? separators[row] / messages[row] : 0;
      for (let state = 0; state < width; state++) {
        const belief = beliefs[first + state] * scale;
        beliefs[first + state] = belief;
        marginals[offset + state] += belief;
      }
    }
    // Scaled again so that rounding leaves an observed state at exactly 1.
    let total = 0;
    for (let i = offset; i < offset + width; i++) total += marginals[i];
    for (let i = offset; i < offset + width; i++) marginals[i] /= total;
  }

  /**
   * Returns every marginal. Those of node i are from `offsets[i]` up to `offsets[i + 1]`.
   * @param {Int32Array} observed
   * @param {NodeLikelihood[]} [likelihoods]
   * @returns {Float64Array | null}
   */
  function propagate(observed, likelihoods = []) {
    if (!collect(observed, likelihoods)) return null;
    for (let position = 0; position < cliques.length; position++) sendDown(cliques[position]);
    return marginals;
  }

  /**
   * Returns one node's marginal, which needs only the cliques between its own and the root.
   * @param {Int32Array} observed
   * @param {number} node
   * @param {NodeLikelihood[]} [likelihoods]
   * @returns {Float64Array | null}
   */
  function marginal(observed, node, likelihoods = []) {
    if (!collect(observed, likelihoods)) return null;
    const path = [];
    for (let position = homes[node]; position >= 0; position = cliques[position].parent) path.push(cliques[position]);
    for (const clique of path.reverse()) sendDown(clique);
    return marginals.subarray(offsets[node], offsets[node + 1]);
  }

  /**
   * Returns the most probable state of all nodes together, and its probability given the evidence.
   * @param {Int32Array} observed
   * @param {NodeLikelihood[]} [likelihoods]
   */
  function likeliest(observed, likelihoods = []) {
    return collectLogs(observed, likelihoods) ? findLikeliest(network, cliques, beliefs, messages) : null;
  }

  return { propagate, marginal, likeliest, offsets };
}
