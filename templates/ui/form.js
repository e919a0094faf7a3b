// Whether a number is past the limits that its field carries.
/** @param {number} value @param {DOMStringMap} limits */
const isOutside = (value, { low, high }) => value < Number(low) || value > Number(high);

// Keeps the controls and the answers in step, and says what is wrong with an answer.
sections.form = (box, app) => {
  const { say, state } = app;
  const fields = every(box, ".question").map((field, p) => {
    const controls = every(field, "[name]");
    const search = one(field, '[type="search"]');
    const reveal = search && searchable(search, field, (answer) => app.answer(p, answer));
    const entry = { field, controls, reveal, note: one(field, ".problem"), shown: /** @type {string | null} */ (null) };
    for (const control of controls) control.oninput = () => app.answer(p, control.value);
    return entry;
  });
  one(box, "[data-clear]").onclick = () => app.set({ answers: fields.map(() => "") });

  /** @param {number} p @param {HTMLElement} control */
  function problem(p, { dataset, localName }) {
    const answer = state.answers[p].trim();
    const numeric = "number" in dataset;
    app.unusual[p] = false;
    if (app.result.used[p] === UNREAD) {
      if (numeric && /^[1-9]\d{0,2},\d{3}$/.test(answer)) return say("form.ambiguous", { whole: answer.replace(",", ""), fraction: app.typed(+answer.replace(",", ".")) });
      return localName === "textarea" ? say("form.unread_text") : say("form.unread", { answer });
    }
    if (!numeric || app.result.used[p] === BLANK) return "";
    const value = readNumber(answer, /** @type {any} */ (app.model.predictors[p]).unit);
    app.unusual[p] = isOutside(value, dataset);
    // Where a point groups thousands, 4.200 may not have been meant as 4.2.
    const doubtful = say("number.decimal") === "," && /^[1-9]\d{0,2}\.\d{3}(?!\.?\d)/.test(answer);
    const warning = !app.unusual[p] ? "" : say("stated" in dataset ? "form.outside" : "form.far");
    return (doubtful ? `${say("form.read_as", { n: app.number(value, 15) })} ` : "") + warning;
  }

  return () => {
    fields.forEach((entry, p) => {
      const { field, controls, note } = entry;
      const answer = state.answers[p];
      if (answer === entry.shown) return;
      const found = app.result.used[p];
      const chosen = app.attributesOf(p)?.[found] ?? "";
      const [first] = controls;
      entry.reveal?.(chosen);
      if (first.type === "radio") for (const control of controls) control.checked = control.value === chosen;
      else if (first.options) first.value = chosen;
      else {
        if (first.value !== answer) first.value = answer;
        first.setAttribute("aria-invalid", found === UNREAD);
      }
      field.classList.toggle("answered", found !== BLANK);
      setText(note, problem(p, first));
      entry.shown = answer;
    });
    setText(one(box, "[data-progress]"), fields.length > 1 ? say("form.progress", { n: app.answered().length, total: fields.length }) : "");
  };
};

// Typing narrows the choices, whatever their case, accents and order of words. Enter takes the first that is left.
/** @param {HTMLInputElement} search @param {HTMLElement} field @param {(answer: string) => void} choose */
function searchable(search, field, choose) {
  /** @param {string} text */
  const bare = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
  const list = one(field, "select");
  const choices = every(field, "option, .choice").map((choice) => ({ choice, input: one(choice, "input") ?? choice, text: bare(choice.textContent) }));
  const matching = () => {
    const wanted = bare(search.value).split(/\s+/);
    return choices.filter(({ input, text }) => input.value && wanted.every((word) => text.includes(word)));
  };
  search.oninput = () => {
    const found = new Set(matching());
    const kept = list?.value;
    one(field, "[data-none]").hidden = found.size > 0;
    for (const each of choices) each.choice.hidden = !(found.has(each) || !each.input.value || each.input.checked || each.input.value === kept);
    if (!list) return;
    // Safari shows hidden options, so they leave the list.
    list.replaceChildren(...choices.map(({ choice }) => choice).filter((choice) => !choice.hidden));
    list.value = kept;
  };
  search.onkeydown = ({ key }) => {
    const [first] = key === "Enter" && search.value ? matching() : [];
    if (first) choose(first.input.value);
  };
  // Ends the search, unless it shows this answer.
  /** @param {string} answer */
  return (answer) => {
    if (!search.value || matching().some(({ input }) => input.value === answer)) return;
    search.value = "";
    search.dispatchEvent(new Event("input"));
  };
}
