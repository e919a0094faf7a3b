// The search field above a long list of choices.
import { searchKey } from "../runtime/search.js";
import { every, maybe, one } from "./dom.js";

/**
 * Makes typing narrow a field's choices, whatever the order of the words. Enter takes the first that is left.
 * Returns a function that ends the search unless it shows a given answer.
 * @param {HTMLInputElement} search
 * @param {HTMLElement} field
 * @param {(answer: string) => void} choose
 * @returns {(answer: string) => void}
 */
export function searchChoices(search, field, choose) {
  const list = maybe(field, "select");
  const choices = every(field, "option, .choice").map((element) => {
    const radio = maybe(element, "input");
    const { value } = radio ?? /** @type {HTMLOptionElement} */ (element);
    return { element, radio, value, key: searchKey(element.textContent) };
  });

  function findMatches() {
    const words = searchKey(search.value).split(/\s+/);
    return choices.filter(({ value, key }) => value && words.every((word) => key.includes(word)));
  }

  /** Hides the choices that do not match the search. */
  function narrow() {
    const matches = new Set(findMatches());
    const selected = list?.value ?? "";
    one(field, "[data-none]").hidden = matches.size > 0;
    for (const choice of choices) {
      // "Not known" and the current answer always stay.
      const stays = !choice.value || choice.radio?.checked || choice.value === selected;
      choice.element.hidden = !stays && !matches.has(choice);
    }
    if (!list) return;
    // Safari shows hidden options, so they leave the list.
    list.replaceChildren(...choices.map(({ element }) => element).filter((element) => !element.hidden));
    list.value = selected;
  }

  search.oninput = narrow;
  search.onkeydown = ({ key }) => {
    if (key !== "Enter" || !search.value) return;
    const [first] = findMatches();
    if (first) choose(first.value);
  };
  return (answer) => {
    if (!search.value || findMatches().some(({ value }) => value === answer)) return;
    search.value = "";
    narrow();
  };
}
