// A control that has just changed its meaning takes no tap. It is held for a moment, and shows so,
// if it turns up where a tap or key has just fallen, or in something that nobody called for:
// a dialog that opens by itself, or an element marked `data-sudden`.

/** Longer than the gap in a double tap, and shorter than it takes to read something new. */
const HOLD_MS = 450;
/** Whoever sees nothing come of a tap may tap again for this long. */
const IMPATIENCE_MS = 3000;
/** Where the second of two taps may fall, in pixels from the first. */
const SLIPS = [[0, 0], [-16, 0], [16, 0], [0, -16], [0, 16]];
const CONTROL = "a[href], button, select, label";
const KEYS = ["Enter", " ", "Escape"];

/** @type {WeakSet<Element>} */
const held = new WeakSet();

/**
 * The latest tap or key, while a second one may follow. What opens while it is `fresh` was called for.
 * @type {{reach: () => (Element | null)[], met: Map<Element, string>, refused: boolean, fresh: boolean} | null}
 */
let press = null;

/**
 * Timed by an animation, which starts only once the change is on the screen.
 * @param {Element} element
 * @param {Keyframe[]} [look]
 */
const moment = (element, look = []) => element.animate(look, { id: "hold", duration: HOLD_MS, easing: "ease-in" }).finished;

/** @type {(target: EventTarget | null) => Element | null} */
function controlOf(target) {
  if (!(target instanceof Element)) return null;
  return target.matches(".backdrop") ? target : target.closest(CONTROL);
}

/** @type {(control: Element) => string} A count or a clock in its words changes nothing. */
const meaningOf = (control) =>
  control.matches(".backdrop") ? "" : (control.getAttribute("aria-label") ?? control.textContent ?? "").replace(/[\d.]/g, "");

/** @type {(elements: (Element | null)[]) => Element[]} */
const controlsOf = (elements) => elements.flatMap((element) => controlOf(element) ?? []);

/** @type {(target: EventTarget | null) => boolean} */
const isHeld = (target) => held.has(/** @type {Element} */ (controlOf(target)));

/** @param {Element} control */
async function hold(control) {
  // What only selects can be undone, and is tapped in quick runs. What is disabled waits for such a tap.
  if (held.has(control) || control.matches("[aria-pressed], [aria-disabled=true], :disabled")) return;
  const shows = control.matches(CONTROL);
  held.add(control);
  if (shows) control.setAttribute("aria-disabled", "true");
  await moment(control, shows ? [{ opacity: 0.45, offset: 0 }] : []);
  control.removeAttribute("aria-disabled");
  held.delete(control);
}

/** @param {MutationRecord[]} changes */
function holdWhatChanged(changes) {
  const sudden = press?.fresh ? "[data-sudden]" : "[data-sudden], .backdrop";
  for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
    if (!(node instanceof Element)) continue;
    for (const part of [node, ...node.querySelectorAll(sudden)]) {
      if (part.matches(sudden)) controlsOf([part, ...part.querySelectorAll(CONTROL)]).forEach(hold);
    }
  }
  for (const control of controlsOf(press?.reach() ?? [])) {
    if (press?.met.get(control) === meaningOf(control)) continue;
    press?.met.set(control, meaningOf(control));
    hold(control);
  }
}

/**
 * @param {Event} event
 * @param {() => (Element | null)[]} reach What another tap like this one could hit.
 */
function begin(event, reach) {
  const met = new Map(controlsOf(reach()).map((control) => [control, meaningOf(control)]));
  press = { reach, met, refused: isHeld(event.target), fresh: true };
}

/** @param {Event} event */
async function release(event) {
  const released = press;
  if (!released) return;
  await moment(document.documentElement);
  released.fresh = false;
  if (event.type === "pointerup") await document.documentElement.animate([], IMPATIENCE_MS).finished;
  if (press === released) press = null;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (!KEYS.includes(event.key)) press = null;
  else if (!event.repeat) begin(event, () => [document.activeElement]);
  else if (event.key === "Escape" || target.matches(event.key === "Enter" ? `${CONTROL}, input` : CONTROL)) swallow(event);
}

/** @param {MouseEvent} event */
function onTap(event) {
  if (isHeld(event.target) || press?.refused) swallow(event);
  if (press && event.type === "click") press.refused = false;
}

export function guardTaps() {
  /** @type {Record<string, (event: any) => unknown>} */
  const listeners = {
    pointerdown: (event) =>
      begin(event, () => SLIPS.map(([x, y]) => document.elementFromPoint(event.clientX + x, event.clientY + y))),
    pointerup: release,
    pointercancel: release,
    wheel: () => (press = null),
    keydown: onKey,
    keyup: release,
    mousedown: onTap,
    click: onTap,
  };
  for (const [name, listener] of Object.entries(listeners)) addEventListener(name, listener, true);
  const watched = { subtree: true, childList: true, characterData: true, attributeFilter: ["aria-label"] };
  new MutationObserver(holdWhatChanged).observe(document.body, watched);
}
