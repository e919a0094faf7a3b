// The cliques of the junction tree that Python compiled, laid out in typed arrays.
//
// Each node has one clique: the separator that it shares with the parent clique, then the node. So a clique's table
// has a row for each state of the separator and a column for each state of the node.

/**
 * Where a clique's entries fall in a table over some of its nodes: at each `outer` plus each `inner`, in turn.
 * Two short lists stand for one that would be as long as the clique.
 * @typedef {{outer: Int32Array, inner: Int32Array}} CliqueProjection
 */

/**
 * @typedef {object} JunctionClique
 * @property {number} node
 * @property {number} width The node's number of states.
 * @property {number} start Its entries in the tables of all cliques, up to `end`.
 * @property {number} end
 * @property {number} firstRow Its rows in the messages of all cliques.
 * @property {number} parent
 * @property {CliqueProjection} rowOf From the parent's entries to its rows.
 */

/**
 * Returns a list of positions repeated once for each state of a new axis, and moved on by `stride` each time.
 * @param {Int32Array} positions
 * @param {number} size The axis's number of states.
 * @param {number} stride
 */
function addAxis(positions, size, stride) {
  const { length } = positions;
  return new Int32Array(length * size).map((_, i) => positions[i % length] + Math.floor(i / length) * stride);
}

/**
 * Returns where each entry of a clique falls in a smaller table over some of its nodes.
 * @param {number[]} clique
 * @param {number[]} onto The axes of the smaller table.
 * @param {number[]} sizes Each node's number of states.
 * @param {number} base Where the smaller table starts.
 * @returns {CliqueProjection}
 */
export function cliqueProjection(clique, onto, sizes, base) {
  const LONGEST_INNER = 1024;
  let outer = Int32Array.of(base);
  let inner = Int32Array.of(0);
  for (const node of [...clique].reverse()) {
    const axis = onto.indexOf(node);
    const stride = axis < 0 ? 0 : onto.slice(axis + 1).reduce((product, other) => product * sizes[other], 1);
    if (inner.length < LONGEST_INNER) inner = addAxis(inner, sizes[node], stride);
    else outer = addAxis(outer, sizes[node], stride);
  }
  return { outer, inner };
}

/**
 * Lays all cliques out end to end. Returns them, with the total numbers of entries and rows.
 * @param {CompiledNetwork} network
 * @param {number[]} sizes
 */
export function junctionLayout({ cliques, tree }, sizes) {
  let entries = 0;
  let rows = 0;
  /** @type {JunctionClique[]} */
  const layouts = cliques.map((members, position) => {
    const node = members[members.length - 1];
    const parent = tree[position];
    const start = entries;
    const firstRow = rows;
    entries += members.reduce((product, member) => product * sizes[member], 1);
    rows += (entries - start) / sizes[node];
    const rowOf = cliqueProjection(parent < 0 ? [] : cliques[parent], members.slice(0, -1), sizes, firstRow);
    return { node, width: sizes[node], start, end: entries, firstRow, parent, rowOf };
  });
  return { cliques: layouts, entries, rows };
}

/**
 * Adds to each entry of a clique the logarithm that it projects onto.
 * @param {Float64Array} logs
 * @param {number} entry The clique's first.
 * @param {CliqueProjection} projection
 * @param {ArrayLike<number>} addends
 */
export function addProjectedLogs(logs, entry, { outer, inner }, addends) {
  for (const base of outer) {
    for (let i = 0; i < inner.length; i++) logs[entry++] += addends[base + inner[i]];
  }
}

/**
 * Passes messages from the leaves to the roots in logarithms, which cannot underflow. Afterwards each row of each
 * clique in `logs` is a conditional distribution.
 * @param {JunctionClique[]} cliques
 * @param {Float64Array} logs
 * @param {Float64Array} messages Room to work in.
 * @returns {boolean} Whether anything is possible.
 */
export function collectJunctionLogs(cliques, logs, messages) {
  for (let position = cliques.length - 1; position >= 0; position--) {
    const { width, start, end, firstRow, parent, rowOf } = cliques[position];
    let row = firstRow;
    let highest = -Infinity;
    for (let first = start; first < end; first += width, row++) {
      let peak = -Infinity;
      for (let i = first; i < first + width; i++) peak = Math.max(peak, logs[i]);
      messages[row] = peak;
      if (peak === -Infinity) continue;
      let total = 0;
      for (let i = first; i < first + width; i++) total += Math.exp(logs[i] - peak);
      messages[row] += Math.log(total);
      for (let i = first; i < first + width; i++) logs[i] -= messages[row];
      highest = Math.max(highest, messages[row]);
    }
    if (highest === -Infinity) return false;
    // Only ratios matter, and small logarithms keep more digits.
    for (let i = firstRow; i < row; i++) messages[i] -= highest;
    if (parent >= 0) addProjectedLogs(logs, cliques[parent].start, rowOf, messages);
  }
  return true;
}
