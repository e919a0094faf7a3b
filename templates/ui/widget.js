// Starts a calculator inside another page's bayes-page element.
import { interpreter, patternReader } from "../runtime/interpreter.js";
import { UNREAD, nameFinder } from "../runtime/spelling.js";
import { indicesWhere } from "../runtime/sums.js";
import { wording } from "../runtime/wording.js";
import { startCalculator } from "./app.js";
import { every, piece, setAttributes } from "./dom.js";
import { registerModel } from "./element.js";
import { showPicture } from "./pictures.js";
import { matchTheme } from "./theme.js";
import { writeUncertain } from "./uncertain.js";

/**
 * Reads the `answers` attribute: a JSON object, or pairs as in a URL's query. Text that is neither is one long name.
 * @param {HTMLElement} host
 * @returns {Record<string, unknown>}
 */
function readPreset(host) {
  const text = (host.getAttribute("answers") ?? "").trim();
  if (text[0] !== "{") return Object.fromEntries(new URLSearchParams(text));
  try {
    return JSON.parse(text);
  } catch {
    return { [text]: "" };
  }
}

/**
 * Returns an answer of JSON as the text that a field would hold. A list or a map of weights is an uncertain answer.
 * @param {unknown} answer
 */
function writeAnswer(answer) {
  if (Array.isArray(answer)) return writeUncertain(answer.map((name) => [name]));
  if (!answer || typeof answer !== "object") return String(answer ?? "");
  return writeUncertain(Object.entries(answer));
}

/**
 * Returns a function that reports the unknown names in one of the element's attributes, above the calculator and in the
 * console.
 * @param {App} app
 * @param {string} attribute
 * @returns {(unknown: string[]) => void}
 */
function unknownReporter(app, attribute) {
  const note = piece(app, "note")();
  app.root.prepend(note);
  return (unknown) => {
    note.textContent = unknown.length ? app.say("widget.unknown", { attribute, names: app.list(unknown) }) : "";
    if (unknown.length) console.warn(`bayes-page: ${note.textContent}`);
  };
}

/**
 * Returns a function that gives the calculator the answers in the `answers` attribute. Any that the model does not
 * know are reported.
 * @param {HTMLElement} host
 * @param {App} app
 * @param {string[]} names Of the predictors.
 */
function presetApplier(host, app, names) {
  const find = nameFinder(names);
  const reportUnknown = unknownReporter(app, "answers");
  return () => {
    const pattern = readPreset(host);
    const answers = patternReader(names)(pattern);
    const texts = names.map((_, question) => writeAnswer(answers[question]));
    app.set({ answers: texts });
    const unknown = Object.keys(pattern).filter((name) => find(name) === undefined);
    const unread = indicesWhere(app.result.states, (state) => state === UNREAD);
    unknown.push(...unread.map((question) => `${names[question]}=${texts[question]}`));
    reportUnknown(unknown);
  };
}

/**
 * Returns the names in the `sections` attribute.
 * @param {HTMLElement} host
 * @returns {string[]}
 */
function readSections(host) {
  return (host.getAttribute("sections") ?? "next tree edit compare why graph").match(/[^\s,]+/g) ?? [];
}

/**
 * Removes the sections that were not asked for.
 * @param {HTMLElement} root
 * @param {string[]} asked
 */
function removeUnwanted(root, asked) {
  if (asked.includes("all")) return;
  const wanted = ["form", "pulls", "result", "groups", "beliefs", "icons", "prior", ...asked];
  for (const box of every(root, "[data-section]")) {
    if (!wanted.includes(String(box.dataset.section))) box.remove();
  }
}

/**
 * Stops key presses from reaching the host page. It cannot see that they come from a field, so they would set off its
 * shortcuts. Escape and Tab go through, as a dialog around the widget needs them.
 * @param {HTMLElement} root
 */
function containKeys(root) {
  for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
    root.addEventListener(type, (event) => {
      if (event.key !== "Escape" && event.key !== "Tab") event.stopPropagation();
    });
  }
}

/**
 * Gives the host the current result, as a property and as an event.
 * @param {HTMLElement} host
 * @param {App} app
 */
function reportResult(host, { state, counted, data, engine, alerts }) {
  const { predictors, explain } = interpreter(engine);
  const pairs = predictors.map((name, question) => [name, counted[question]]);
  const answers = Object.fromEntries(pairs.filter(([, answer]) => answer));
  const detail = { model: data.name, answers, ...explain(answers, state), ...(alerts && { alerts }) };
  Object.assign(host, { result: detail });
  host.dispatchEvent(new CustomEvent("bayespage-result", { detail, bubbles: true, composed: true }));
}

/**
 * Gives a shadow root its style.
 * @param {ShadowRoot} shadow
 * @param {string} style
 */
function addStyle(shadow, style) {
  if (shadow.adoptedStyleSheets) {
    // A constructed sheet needs no permission from the host's policy, as a style element does.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(style);
    shadow.adoptedStyleSheets = [sheet];
  } else {
    const element = document.createElement("style");
    element.textContent = style;
    shadow.append(element);
  }
}

/**
 * Registers a model, so that the page's bayes-page elements can show its calculator.
 * @param {string} markup It was escaped when it was built.
 * @param {string} style
 * @param {PageData} data
 * @param {Parts} parts
 * @param {string[]} sections The names of all sections, also of those that this model lacks.
 */
export function offerWidget(markup, style, data, parts, sections) {
  const names = data.model.predictors.map(({ name }) => name);

  registerModel(data.name, wording(data.words), (host) => {
    const root = document.createElement("div");
    setAttributes(root, { class: "app widget", part: "calculator", lang: data.language });
    root.innerHTML = markup;
    const asked = readSections(host);
    removeUnwanted(root, asked);
    every(root, "img[data-src]").forEach(showPicture);
    containKeys(root);
    const shadow = host.shadowRoot ?? host.attachShadow({ mode: "open" });
    shadow.replaceChildren(root);
    addStyle(shadow, style);

    const app = startCalculator(root, data, parts);
    app.redraws.push(() => reportResult(host, app));
    const misspelt = asked.filter((name) => name !== "all" && !sections.includes(name));
    unknownReporter(app, "sections")(misspelt);
    const preset = presetApplier(host, app, names);
    preset();
    return { preset, retheme: () => matchTheme(host, root) };
  });
}
