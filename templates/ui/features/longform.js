// In a long form, "why" is far from the result, so the result gets a button that goes to it.
import { maybe, one, piece } from "../dom.js";

/** @type {Feature} */
export function longformFeature(app) {
  const why = maybe(app.root, "[data-section=why]");
  if (!why) return;
  const shortcut = piece(app, "why-shortcut")();
  maybe(app.root, "[data-interval]")?.after(shortcut);
  shortcut.onclick = () => {
    why.scrollIntoView({ block: "nearest" });
    one(why, "select").focus({ preventScroll: true });
  };
  return () => {
    shortcut.hidden = one(why, ".steps").hidden;
  };
}
