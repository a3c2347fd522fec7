import { t } from "./i18n.js";
import { keepOutOfTheWay } from "./toasts.js";
import { classes, createContext, html, useContext, useLayoutEffect, useRef } from "./view.js";

/** @typedef {import("./view.js").Children} Children */

const ICONS = {
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  next: "M5 12h14M13 6l6 6-6 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
  moon: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  sun: "M12 8a4 4 0 100 8 4 4 0 000-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5L19 19M5 19l1.5-1.5M17.5 6.5L19 5",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM4.5 20.5c1-4 4-5.5 7.5-5.5s6.5 1.5 7.5 5.5",
  bot: "M5 9h14v10H5zM12 9V5M10.5 4.5h3M9 13v2M15 13v2M2.5 13v2M21.5 13v2",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  upload: "M12 15V4M7 8.5l5-5 5 5M5 20h14",
  undo: "M9 5l-5 5 5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  back: "M19 12H5M11 6l-6 6 6 6",
  link: "M10 14a4 4 0 005.7 0l3.5-3.5a4 4 0 00-5.7-5.7L12 6.3M14 10a4 4 0 00-5.7 0l-3.5 3.5a4 4 0 005.7 5.7l1.5-1.5",
  play: "M8 5l11 7-11 7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  step_back: "M15 5l-7 7 7 7",
  step_on: "M9 5l7 7-7 7",
  last_turn: "M6 5v14M19 5l-9 7 9 7z",
  next_turn: "M18 5v14M5 5l9 7-9 7z",
  fork: "M7 21V4M4 7l3-3 3 3M7 18c0-5 10-3 10-10V7M14 10l3-3 3 3",
  smile: "M12 3a9 9 0 100 18 9 9 0 000-18zM9 9.5v1M15 9.5v1M8 14c2 3 6 3 8 0",
  sound: "M3 9.5h4L12 5v14l-5-4.5H3zM15.5 9a4.5 4.5 0 010 6M18.5 6a8.5 8.5 0 010 12",
  silence: "M3 9.5h4L12 5v14l-5-4.5H3zM16 9.5l5 5M21 9.5l-5 5",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
  more: "M5 12h1M11.5 12h1M18 12h1",
  swap: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  fold: "M6 9l6 6 6-6",
  sort: "M4 6h9M4 12h7M4 18h4M18 5v14M14.5 15.5L18 19l3.5-3.5",
};

/** @param {{name: keyof typeof ICONS}} props */
export function Icon({ name }) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;
}

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex='0']";

/** What a page keeps in sight above each of its dialogs. It is given the way to close that dialog. */
export const AboveDialogs = createContext(/** @type {((close: () => void) => Children) | null} */ (null));

/**
 * At the top of what is seen of the page, which a phone's keyboard may have pushed up.
 * @param {{children: Children}} props
 */
function Pinned({ children }) {
  const pin = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const seen = /** @type {VisualViewport} */ (visualViewport);
    const follow = () => pin.current?.style.setProperty("top", `${seen.offsetTop}px`);
    follow();
    for (const name of ["scroll", "resize"]) seen.addEventListener(name, follow);
    return () => ["scroll", "resize"].forEach((name) => seen.removeEventListener(name, follow));
  }, []);
  return html`<div class="pinned" ref=${pin} aria-live="polite">${children}</div>`;
}

/**
 * A modal sheet that holds the keyboard's focus. iOS 15.0 has no `<dialog>`.
 * @param {{title: string, onClose: () => void, wide?: boolean, children: Children}} props
 */
export function Dialog({ title, onClose, wide, children }) {
  const sheet = useRef(/** @type {HTMLElement | null} */ (null));
  const above = useContext(AboveDialogs);
  const close = useRef(onClose);
  close.current = onClose;
  useLayoutEffect(() => {
    const element = /** @type {HTMLElement} */ (sheet.current);
    const opener = /** @type {HTMLElement | null} */ (document.activeElement);
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (event.key === "Escape") {
        event.stopPropagation();
        close.current();
      }
      if (event.key === "Tab") holdFocus(element, event);
    };
    /** @type {HTMLElement} */ (element.querySelector("[autofocus]") ?? element).focus();
    document.addEventListener("keydown", onKey, true);
    return () => {
      document.removeEventListener("keydown", onKey, true);
      opener?.focus();
    };
  }, []);
  /** @param {MouseEvent} event */
  const onBackdrop = (event) => event.target === event.currentTarget && onClose();
  return html`
    <div class=${classes("backdrop", above && "headroom")} onMouseDown=${onBackdrop}>
      <div class=${classes("dialog", wide && "wide")} ref=${sheet} tabindex="-1"
        role="dialog" aria-modal="true" aria-label=${title}>
        <div class="dialog-head">
          <h2>${title}</h2>
          <button type="button" class="button quiet square" aria-label=${t("common.close")} onClick=${onClose}>
            <${Icon} name="close" />
          </button>
        </div>
        <div class="dialog-body">${children}</div>
        ${above && html`<${Pinned}>${above(onClose)}<//>`}
      </div>
    </div>`;
}

/**
 * @param {HTMLElement} sheet
 * @param {KeyboardEvent} event
 */
function holdFocus(sheet, event) {
  const stops = /** @type {HTMLElement[]} */ ([...sheet.querySelectorAll(FOCUSABLE)]).filter(
    (stop) => stop.offsetParent && !stop.matches(":disabled"),
  );
  const [first, last] = [stops[0], stops[stops.length - 1]];
  const active = document.activeElement;
  const leaving = event.shiftKey ? active === first || active === sheet : active === last;
  if (leaving || !sheet.contains(active)) {
    event.preventDefault();
    (event.shiftKey ? last : first).focus();
  }
}

/**
 * A short message that goes by itself, or when the next one comes.
 * @param {string} message
 * @param {"good" | "bad"} [tone]
 */
export function toast(message, tone = "good") {
  const element = document.createElement("p");
  element.className = `toast ${tone}`;
  element.textContent = message;
  document.getElementById("toasts")?.replaceChildren(element);
  const stop = keepOutOfTheWay(element);
  setTimeout(() => {
    stop();
    element.remove();
  }, tone === "bad" ? 7000 : 3500);
}

/**
 * A name such as SilkenCourier may wrap between its words.
 * @param {{name: string}} props
 */
export function PlayerName({ name }) {
  return html`<bdi>${name.split(/(?=[A-Z][a-z])/).map((word, index) => [index > 0 && html`<wbr />`, word])}</bdi>`;
}

/** It stands beside the name of a bot. */
export function BotMark() {
  return html`<span class="machine" role="img" aria-label=${t("common.bot")} title=${t("common.bot")}><${Icon} name="bot" /></span>`;
}
