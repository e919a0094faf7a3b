// The form's fields. A wide form makes most of them only when they are wanted: see features/wide.js.

/**
 * Returns the limits that a number's field carries, or null for any other control.
 * @param {HTMLElement} control
 */
export function numberLimits({ dataset }) {
  return "number" in dataset ? { low: Number(dataset.low), high: Number(dataset.high) } : null;
}

/**
 * Starts each field, and any that is made later. Returns a function that redraws them all.
 * @param {App} app
 * @param {FieldStarter} start
 */
export function startFields(app, start) {
  /** @type {ReturnType<FieldStarter>[]} */
  const redraws = [];
  /** @type {FieldStarter} */
  function add(field, question) {
    redraws[question] = start(field, question);
    return redraws[question];
  }
  app.fields.forEach(add);
  app.fieldStarters.push(add);
  return () => redraws.forEach((redraw) => redraw?.());
}

/**
 * Brings a field into view, even if a wide form does not list it.
 * @param {HTMLElement} field
 */
export function showField(field) {
  field.classList.remove("unlisted");
  field.scrollIntoView({ block: "center" });
}
