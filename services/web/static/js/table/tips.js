// Rules text on hover, keyboard focus or a long press, for any element that has `data-tip`.
// Where a tap has nothing else to do, it shows the text too.
import { html, useEffect, useLayoutEffect, useRef, useState } from "../lib/view.js";

const HOVER_MS = 450;
const PRESS_MS = 400;
const MARGIN = 8;

/** @typedef {{title: string, note?: string, body?: string}} Entry */

/**
 * The value for a `data-tip` attribute.
 * @param {Entry[]} entries
 */
export function tip(...entries) {
  return entries.length ? JSON.stringify(entries) : undefined;
}

/** @param {EventTarget | null} target */
function tipped(target) {
  return target instanceof Element ? target.closest("[data-tip]") : null;
}

/**
 * @param {(anchor: Element | null) => void} show
 * @returns {() => void} Stops watching.
 */
function watchForTips(show) {
  let timer = 0;
  let pressed = false;
  let showing = false;
  /** @type {(anchor: Element | null, delay: number, byPress?: boolean) => void} */
  const soon = (anchor, delay, byPress = false) => {
    clearTimeout(timer);
    showing = false;
    show(null);
    if (!anchor) return;
    timer = setTimeout(() => {
      [pressed, showing] = [byPress, true];
      show(anchor);
    }, delay);
  };
  let keyboard = false;
  let touch = false;
  /** @type {Element | null} */
  let hovered = null;
  /** @type {Record<string, (event: any) => void>} */
  const listeners = {
    // Not `pointerover`, which also fires when the table moves under a resting mouse.
    pointermove(event) {
      if (event.pointerType !== "mouse" || tipped(event.target) === hovered) return;
      hovered = tipped(event.target);
      soon(hovered, HOVER_MS);
    },
    pointerdown(event) {
      keyboard = pressed = false;
      touch = event.pointerType !== "mouse";
      soon(touch ? tipped(event.target) : null, PRESS_MS, true);
    },
    pointerup: () => clearTimeout(timer),
    pointercancel: () => clearTimeout(timer),
    click(event) {
      const anchor = tipped(event.target);
      if (anchor && !anchor.closest("button, a")) soon(anchor, 0);
      if (!pressed) return;
      // Reading a card is not picking it.
      pressed = false;
      event.preventDefault();
      event.stopPropagation();
    },
    contextmenu: (event) => touch && tipped(event.target) && event.preventDefault(),
    keydown(event) {
      // It closes the tip, and must not undo the picks behind it too.
      if (event.key === "Escape" && showing) event.stopPropagation();
      pressed = false;
      keyboard = event.key === "Tab" || event.key.startsWith("Arrow");
      soon(null, 0);
    },
    focusin: (event) => keyboard && soon(tipped(event.target), HOVER_MS),
  };
  const entries = Object.entries(listeners);
  for (const [name, listener] of entries) document.addEventListener(name, listener, true);
  return () => {
    clearTimeout(timer);
    for (const [name, listener] of entries) document.removeEventListener(name, listener, true);
  };
}

/**
 * Above the anchor if there is room, else below, and always on the screen.
 * @param {HTMLElement} box
 * @param {Element} anchor
 */
function place(box, anchor) {
  const at = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = box;
  /** @type {(wish: number, size: number, room: number) => string} */
  const within = (wish, size, room) => `${Math.max(MARGIN, Math.min(wish, room - size - MARGIN))}px`;
  const above = at.top - height - MARGIN;
  box.style.left = within(at.left + (at.width - width) / 2, width, innerWidth);
  box.style.top = within(above >= MARGIN ? above : at.bottom + MARGIN, height, innerHeight);
}

/** @param {{entries: Entry[]}} props */
export function Entries({ entries }) {
  return entries.map(
    ({ title, note, body }) => html`
      <div class="entry">
        <p><b>${title}</b> ${note && html`<small>${note}</small>`}</p>
        ${body && html`<p>${body}</p>`}
      </div>`,
  );
}

/** Mount it once on a page. */
export function Tips() {
  const [anchor, setAnchor] = useState(/** @type {Element | null} */ (null));
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => watchForTips(setAnchor), []);
  useLayoutEffect(() => {
    if (anchor && box.current) place(box.current, anchor);
  }, [anchor]);
  const content = anchor?.isConnected && anchor.getAttribute("data-tip");
  if (!content) return null;
  return html`<div class="tip" role="tooltip" ref=${box}><${Entries} entries=${JSON.parse(content)} /></div>`;
}
