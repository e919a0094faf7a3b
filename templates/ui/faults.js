// Describes the cells in a batch that have a fault.

/** @import {FaultCounter} from "../runtime/tables/batch.js" */

/**
 * Says how many cells have a fault, and quotes the first few.
 * @param {App} app
 * @param {string} key
 * @param {FaultCounter} fault
 */
export function describeFault({ say, count, data }, key, fault) {
  const examples = fault.examples.map(({ row, question, cell }) => {
    return say("batch.example", { row: count(row), name: data.questions[question].label, answer: cell.slice(0, 60) });
  });
  return `${say(key, { n: count(fault.count) })} (${examples.join("; ")})`;
}
