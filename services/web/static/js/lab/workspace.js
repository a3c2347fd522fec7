// An open scenario. It takes the whole window, as a table does.
import { t } from "../lib/i18n.js";
import { Preferences } from "../lib/preferences.js";
import { classes, html, useEffect, useLayoutEffect, useState } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";
import { useWide } from "../table/side.js";
import { Tips } from "../table/tips.js";
import { Trouble } from "./notices.js";
import { Beside, ProfilesPart, RulingsPart, TablePart, TracePart } from "./parts.js";
import { PlayPart } from "./playing.js";
import { ShareDialog } from "./share.js";
import { TextPart } from "./text.js";

/** @typedef {import("./bench.js").Bench} Bench */
/** @typedef {{bench: Bench, played: import("./shapes.js").Played, wide: boolean, onPart: (part: string) => void, go: import("./start.js").Go}} PartProps */

/** @type {Record<string, (props: any) => import("../lib/view.js").Children>} */
const PARTS = { table: TablePart, play: PlayPart, trace: TracePart, profiles: ProfilesPart, text: TextPart, rulings: RulingsPart };
/** These show an outcome, so they need a scenario. */
const OUTCOMES = ["play", "trace", "profiles"];
/** These change it, and have the trace beside them where there is room. */
const CHANGING = ["table", "play", "text"];

/** @param {Bench} bench */
function useUndoKeys(bench) {
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const isElsewhere = document.activeElement?.matches("textarea, input:not([type=radio], [type=checkbox])") || document.querySelector(".dialog");
      if (isElsewhere || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      if (event.shiftKey) bench.redo();
      else bench.undo();
    };
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, [bench]);
}

/** @param {string} title */
function useWholeWindow(title) {
  useLayoutEffect(() => {
    const before = document.title;
    document.body.classList.add("lab-open");
    if (title) document.title = `${title} · ${before}`;
    return () => {
      document.body.classList.remove("lab-open");
      document.title = before;
    };
  }, [title]);
}

/** @param {{bench: Bench, part: string, onPart: (part: string) => void, go: import("./start.js").Go}} props */
export function Workspace({ bench, part: wished, onPart, go }) {
  const { played } = bench;
  const wide = useWide();
  const [sharing, setSharing] = useState(false);
  useWholeWindow(played?.title ?? "");
  useUndoKeys(bench);
  const offered = Object.keys(PARTS).filter((name) => name !== "profiles" || played?.comparable !== false);
  /** @param {string} name */
  const isReady = (name) => Boolean(played) || !OUTCOMES.includes(name);
  const part = offered.includes(wished) && isReady(wished) ? wished : played ? "trace" : "text";
  const props = { bench, played, wide, onPart, go };
  return html`
    <div class=${classes("lab", `at-${part}`)} aria-busy=${bench.busy}>
      <header class="lab-bar">
        <button type="button" class="button quiet square" aria-label=${t("lab.home")} title=${t("lab.home")} onClick=${() => go("")}>
          <${Icon} name="back" />
        </button>
        <h1 class=${wide ? "clip" : "sr-only"}>${played?.title || t("title.lab")}</h1>
        <nav class="lab-tabs" aria-label=${t("lab.parts")}>
          ${offered.map((name) => html`
            <button type="button" key=${name} aria-pressed=${name === part && !bench.opening} disabled=${!isReady(name) || bench.opening}
              onClick=${() => onPart(name)}>${t(`lab.part.${name}`)}</button>`)}
        </nav>
        <button type="button" class=${classes("button", wide ? "small" : "quiet square")} aria-label=${t("lab.share")} title=${t("lab.share")}
          disabled=${!played} onClick=${() => setSharing(true)}><${Icon} name="link" />${wide && t("lab.share")}</button>
        ${wide && html`<${Preferences} />`}
      </header>
      <${Trouble} bench=${bench} part=${part} onPart=${onPart} />
      ${bench.opening
        ? html`<p class="loading" role="status">${t("common.loading")}</p>`
        : html`
          <div class="lab-body">
            <${PARTS[part]} ...${props} />
            ${wide && played && CHANGING.includes(part) && html`<${Beside} ...${props} part=${part} />`}
          </div>`}
    </div>
    ${sharing && played && html`<${ShareDialog} bench=${bench} played=${played} part=${part} onClose=${() => setSharing(false)} />`}
    <${Tips} />`;
}
