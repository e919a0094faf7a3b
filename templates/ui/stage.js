// Pans and zooms a drawing. It sits in a box that scrolls, so touch, wheel and focus pan it with no help.
import { every, one, setAttributes } from "./dom.js";

/**
 * The drawing for a phone. Its lists go by node, and `paths` by arc.
 * @typedef {{size: number[], corners: number[][], sizes: number[][], paths: string[]}} ColumnDrawing
 */

/** A stage narrower than this is taken to be a phone's. */
const PHONE_WIDTH = 520;
/**
 * Below `legible`, cards show only their names and bars, and cannot be observed. A visit comes as close as `near`.
 * On a phone these leave a state at least 24 and 44 pixels tall.
 */
const SCALES = {
  pointer: { legible: 0.62, near: 0.9 },
  phone: { legible: 0.86, near: 1.6 },
  column: { legible: 0.6, near: 0.9 },
};
/** A second click within so many milliseconds and pixels of the first is part of a double click. */
const DOUBLE_CLICK = { time: 500, distance: 24 };
/** Down to this scale, those names can be read. */
const MAP = 0.36;
/** A small drawing is fitted at no more than this scale. */
const LARGEST_FIT = 1.15;

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * Zooms on a pinch, or on the wheel with Ctrl.
 * @param {HTMLElement} stage
 * @param {(factor: number, x: number, y: number) => void} zoomBy
 */
function zoomOnGestures(stage, zoomBy) {
  let lastSpan = 0;

  /** @param {WheelEvent} event */
  function wheel(event) {
    // A trackpad's pinch comes as a wheel with ctrlKey.
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(Math.exp(-clamp(event.deltaY, -25, 25) / 100), event.clientX, event.clientY);
  }

  /** @param {TouchEvent} event */
  function pinch(event) {
    if (event.touches.length !== 2) return;
    const [a, b] = event.touches;
    const span = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (event.cancelable) event.preventDefault();
    if (event.type === "touchmove" && lastSpan) {
      zoomBy(span / lastSpan, (a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
    }
    lastSpan = span;
  }

  stage.addEventListener("wheel", wheel, { passive: false });
  stage.addEventListener("touchstart", pinch, { passive: false });
  stage.addEventListener("touchmove", pinch, { passive: false });
}

/**
 * Pans when the mouse drags the drawing.
 * @param {HTMLElement} stage
 * @param {SVGSVGElement} drawing
 */
function panOnDrag(stage, drawing) {
  /** @type {{x: number, y: number, left: number, top: number} | null} */
  let grip = null;
  drawing.onpointerdown = ({ pointerType, clientX, clientY }) => {
    grip = pointerType === "mouse" ? { x: clientX, y: clientY, left: stage.scrollLeft, top: stage.scrollTop } : null;
  };
  drawing.onpointermove = ({ buttons, clientX, clientY, pointerId }) => {
    if (buttons !== 1) grip = null;
    if (!grip) return;
    // Once the mouse has clearly moved, the drawing takes the pointer, so that letting go clicks no card.
    if (Math.hypot(clientX - grip.x, clientY - grip.y) > 5) drawing.setPointerCapture(pointerId);
    if (drawing.hasPointerCapture(pointerId)) stage.scrollTo(grip.left + grip.x - clientX, grip.top + grip.y - clientY);
  };
}

/**
 * Drops the second click of a double click, which would undo the first or land on what the first had moved there.
 * Not every browser counts taps, so a quick one in the same place is dropped too if the drawing has moved.
 * @param {HTMLElement} stage
 * @param {SVGSVGElement} drawing
 */
function dropSecondClicks(stage, drawing) {
  const measure = () => JSON.stringify(drawing.getBoundingClientRect());
  let first = { time: -Infinity, x: 0, y: 0, view: "" };

  /** @param {MouseEvent} event */
  function filterClick(event) {
    const { detail, timeStamp: time, clientX: x, clientY: y } = event;
    // A key's click has no count, and the click that ends a drag is on the drawing itself.
    if (!detail || event.target === drawing) return;
    const view = measure();
    const isQuick = time - first.time < DOUBLE_CLICK.time;
    const isClose = Math.hypot(x - first.x, y - first.y) < DOUBLE_CLICK.distance;
    if (detail > 1 || (isQuick && isClose && view !== first.view)) event.stopPropagation();
    else first = { time, x, y, view };
  }

  stage.addEventListener("click", filterClick, { capture: true });
}

/**
 * Moves the cards and arrows to their places in the drawing for a phone.
 * @param {SVGSVGElement} drawing
 * @param {ColumnDrawing} column
 */
function arrangeColumn(drawing, { size, corners, sizes, paths }) {
  setAttributes(drawing, { viewBox: `0 0 ${size.join(" ")}` });
  every(drawing, "path[data-ends]").forEach((arc, at) => setAttributes(arc, { d: paths[at] }));
  for (const frame of every(drawing, "foreignObject")) {
    const node = Number(one(frame, ".node").dataset.node);
    const [x, y] = corners[node];
    const [width, height] = sizes[node];
    setAttributes(frame, { x, y, width, height });
  }
}

/**
 * Starts a stage, and returns the functions that move its view.
 * @param {HTMLElement} stage
 * @param {SVGSVGElement} drawing
 * @param {Element} home The card to start at, if the whole drawing is too small to read.
 */
export function startStage(stage, drawing, home) {
  const size = drawing.viewBox.baseVal;
  let scales = SCALES.pointer;
  let scale = 1;
  const isFar = () => scale < scales.legible;
  const fittingScale = () =>
    Math.min((stage.offsetWidth - 1) / size.width, (stage.offsetHeight - 3) / size.height, LARGEST_FIT);

  /**
   * Zooms so that the point at (x, y) in the window stays there. By default that is the stage's centre.
   * @param {number} wanted
   * @param {number} [x]
   * @param {number} [y]
   */
  function zoomTo(wanted, x, y) {
    const frame = stage.getBoundingClientRect();
    const before = drawing.getBoundingClientRect();
    x ??= frame.left + frame.width / 2;
    y ??= frame.top + frame.height / 2;
    const growth = clamp(wanted, Math.min(fittingScale(), 1), 2) / scale;
    scale *= growth;
    setAttributes(drawing, { width: size.width * scale, height: size.height * scale });
    stage.classList.toggle("far", isFar());
    stage.closest(".network")?.classList.toggle("overview", isFar());
    const after = drawing.getBoundingClientRect();
    stage.scrollBy(after.left + (x - before.left) * growth - x, after.top + (y - before.top) * growth - y);
  }

  /**
   * Multiplies the scale by a factor, keeping the point at (x, y) in place.
   * @param {number} factor
   * @param {number} [x]
   * @param {number} [y]
   */
  function zoomBy(factor, x, y) {
    zoomTo(scale * factor, x, y);
  }

  /**
   * Brings a card to the centre, at this scale or nearer, unless the card would then be wider than the stage.
   * @param {Element} card
   */
  function visit(card, leastScale = scales.near) {
    const widestScale = (scale * stage.clientWidth) / card.getBoundingClientRect().width;
    const wanted = Math.min(leastScale, widestScale);
    if (scale < wanted) zoomTo(wanted);
    const frame = stage.getBoundingClientRect();
    const box = card.getBoundingClientRect();
    const across = box.left - frame.left + (box.width - frame.width) / 2;
    const down = box.top - frame.top + (box.height - frame.height) / 2;
    stage.scrollBy(across, down);
  }

  /** Chooses the drawing and the first view. A few cards are shown whole, and many start as a map. */
  function open() {
    const { column } = stage.dataset;
    if (stage.offsetWidth < PHONE_WIDTH) scales = column ? SCALES.column : SCALES.phone;
    if (column && scales === SCALES.column) {
      arrangeColumn(drawing, JSON.parse(column));
      stage.classList.add("column");
    }
    const heightScale = clamp(stage.offsetWidth / size.width, column ? 0 : scales.near, LARGEST_FIT);
    stage.style.height = `${Math.max(size.height * heightScale + 3, 220)}px`;
    zoomTo(fittingScale());
    if (!column && scale < MAP * 0.85) visit(home, MAP);
  }

  // A widget may have no size at first, so the first view waits for one.
  const observer = new ResizeObserver(() => {
    if (!stage.offsetWidth) return;
    observer.disconnect();
    open();
  });
  observer.observe(stage);
  zoomOnGestures(stage, zoomBy);
  panOnDrag(stage, drawing);
  dropSecondClicks(stage, drawing);

  return { visit, zoomBy, isFar, fit: () => zoomTo(fittingScale()) };
}
