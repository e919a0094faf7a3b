// The bayes-page element, which all the widget scripts on a page share, whichever loads first.
import { themeWatcher } from "./theme.js";

/**
 * Scripts from different versions may meet on one page, so these shapes must not change.
 * @typedef {{retheme: () => void, preset: () => void}} Widget
 * @typedef {HTMLElement & {mounted?: Widget, mount: () => void}} WidgetHost
 * @typedef {{models: Map<string, (host: HTMLElement) => Widget>, hosts: Set<WidgetHost>}} Registry
 */

/** How long after the page has loaded, or the element has been added, a model's script may take, in milliseconds. */
const LOAD_TIMEOUT = 1500;

/**
 * Calls a function once a script that is on its way has had time to load.
 * @param {() => void} action
 */
function afterScripts(action) {
  if (document.readyState === "complete") setTimeout(action, LOAD_TIMEOUT);
  else addEventListener("load", () => setTimeout(action, LOAD_TIMEOUT));
}

/**
 * Defines the bayes-page element, which mounts a model from the registry and follows its host's theme.
 * @param {Registry} registry
 * @param {Wording} wording
 */
function defineElement({ models, hosts }, { say, list }) {
  const watchTheme = themeWatcher(hosts, () => hosts.forEach((host) => host.mounted?.retheme()));

  class BayesPageElement extends HTMLElement {
    static observedAttributes = ["model", "sections", "answers"];
    /** @type {Widget | undefined} */
    mounted;

    /** Until its model's script has loaded, the element shows what the author put inside it. */
    mount() {
      this.mounted ??= models.get(this.getAttribute("model") ?? "")?.(this);
      this.mounted?.retheme();
      if (!this.mounted) afterScripts(() => this.reportAbsence());
    }

    /** Says that the model has not loaded, under what the author put inside the element. */
    reportAbsence() {
      if (this.mounted || !this.isConnected) return;
      const message = document.createElement("p");
      const name = this.getAttribute("model") ?? "";
      message.textContent = say("widget.no_model", { name, names: list([...models.keys()]) });
      const shadow = this.shadowRoot ?? this.attachShadow({ mode: "open" });
      shadow.replaceChildren(document.createElement("slot"), message);
      console.warn(`bayes-page: ${message.textContent}`);
    }

    connectedCallback() {
      hosts.add(this);
      watchTheme();
      this.mount();
    }

    disconnectedCallback() {
      hosts.delete(this);
      watchTheme();
    }

    /** @param {string} name @param {string | null} before @param {string | null} after */
    attributeChangedCallback(name, before, after) {
      if (before === after) return;
      if (name === "answers") {
        this.mounted?.preset();
        return;
      }
      this.mounted = undefined;
      this.shadowRoot?.replaceChildren(document.createElement("slot"));
      if (hosts.has(this)) this.mount();
    }
  }

  customElements.define("bayes-page", BayesPageElement);
}

/**
 * Makes a model available, and mounts it in the elements that wait for it.
 * @param {string} name
 * @param {Wording} wording
 * @param {(host: HTMLElement) => Widget} mount
 */
export function registerModel(name, wording, mount) {
  const globals = /** @type {Record<symbol, Registry | undefined>} */ (/** @type {unknown} */ (globalThis));
  const key = Symbol.for("bayespage.widgets");
  const registry = globals[key] ?? { models: new Map(), hosts: new Set() };
  globals[key] = registry;
  registry.models.set(name, mount);
  if (!customElements.get("bayes-page")) defineElement(registry, wording);
  for (const host of registry.hosts) host.mount();
}
