// Adds up the chances of groups of outcomes.
import { sumOf } from "./sums.js";

/**
 * Returns each group's total, in the order of the model's groups.
 * @param {CompiledModel} model
 * @param {number[]} chances
 */
export function groupTotals({ groups = [] }, chances) {
  return groups.map(([, members]) => sumOf(members.map((outcome) => chances[outcome])));
}

/**
 * Wraps a function that makes engines, so that its engines' results also have the totals of the `groups`.
 * @param {(model: CompiledModel, kinds: Kinds) => Engine} makeEngine
 * @returns {(model: CompiledModel, kinds: Kinds) => Engine}
 */
export function withGroups(makeEngine) {
  return (model, kinds) => {
    const names = (model.groups ?? []).map(([name]) => name);
    /** @param {Views} views */
    function byGroup({ posterior }) {
      return Object.fromEntries(groupTotals(model, posterior).map((total, group) => [names[group], total]));
    }
    const engine = makeEngine(model, kinds);
    engine.totals = (views) => ({ groups: views && byGroup(views) });
    return engine;
  };
}
