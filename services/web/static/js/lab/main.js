// The rules lab: its first screen, or else the scenario that the address names.
import { getToml } from "../lib/api.js";
import { language } from "../lib/i18n.js";
import { html, useEffect, useLayoutEffect, useState } from "../lib/view.js";
import { startPage } from "../site/parts/frame.js";
import { Bench } from "./bench.js";
import { loadRuling } from "./gallery.js";
import { showTail, tailOf, unpack } from "./link.js";
import { Start } from "./start.js";
import { Workspace } from "./workspace.js";

/** @typedef {{bench?: Bench, part?: string, fault?: string}} Place Without a bench it is the first screen. */

/** @returns {Place} */
function placeInAddress(tail = location.search + location.hash) {
  const { searchParams: query, hash } = new URL(tail, location.origin);
  const fragment = new URLSearchParams(hash.slice(1));
  const [packed, id, match] = [fragment.get("scenario"), query.get("ruling"), query.get("match")];
  /** @type {(part: string, find: Parameters<Bench["open"]>[0]) => Place} */
  const opened = (part, find) => ({ bench: new Bench().open(find), part: fragment.get("part") ?? part });
  if (packed !== null) {
    const { text, fault } = unpack(packed);
    return text === undefined ? { fault } : opened("trace", async () => ({ text }));
  }
  if (id) return opened("trace", () => loadRuling(id).then((ruling) => ({ text: ruling.text, ruling })));
  if (match) {
    const moment = { at: query.get("at") ?? 1, invite: query.get("invite"), lang: language };
    return opened("play", async () => ({ text: await getToml(`/api/matches/${encodeURIComponent(match)}/scenario.toml`, moment) }));
  }
  if (fragment.get("part") === "table") return { bench: new Bench(), part: "table" };
  return fragment.has("part") ? opened("text", async () => ({ text: "" })) : {};
}

function Lab() {
  const [place, setPlace] = useState(() => placeInAddress());
  const [, redraw] = useState({});
  const { bench, part } = place;
  useEffect(() => addEventListener("popstate", () => setPlace(placeInAddress())), []);
  useLayoutEffect(() => {
    if (!bench) return undefined;
    bench.onChange = () => redraw({});
    bench.onChange();
    return () => bench.callOff();
  }, [bench]);

  const isOpen = bench && !bench.opening && !bench.refusals.open;
  useLayoutEffect(() => {
    if (isOpen) showTail(tailOf(bench, part));
  }, [isOpen, bench, bench?.text, part]);

  /** @type {import("./start.js").Go} */
  const go = (tail) => {
    showTail(tail, "pushState");
    setPlace(placeInAddress(tail));
  };
  if (!bench || bench.refusals.open) return html`<${Start} fault=${bench?.refusals.open ?? place.fault} go=${go} />`;
  return html`<${Workspace} key=${bench} bench=${bench} part=${part} onPart=${(/** @type {string} */ part) => setPlace({ bench, part })} go=${go} />`;
}

startPage(Lab);
