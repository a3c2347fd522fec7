// The lab's first screen: ways to begin, what was last worked on, and the gallery.
import { Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { dateTime } from "../lib/time.js";
import { html, useState } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";
import { Heading, Section, Stamp } from "../site/parts/frame.js";
import { tailOf } from "./link.js";
import { Rulings } from "./parts.js";
import { forgetWork, recentWorks } from "./works.js";

/** @typedef {(tail: string) => void} Go Moves to another of the lab's addresses. */

const FEW_WORKS = 3;

/** @param {{glyph: string, tone?: string, way: string, onClick: () => void}} props */
function Way({ glyph, tone, way, onClick }) {
  return html`
    <button type="button" class="slip lab-way" onClick=${onClick}>
      <${Stamp} glyph=${glyph} tone=${tone} />
      <span class="slip-words">
        <strong>${t(`lab.start.${way}`)}</strong>
        <span class="muted small">${t(`lab.start.${way}.about`)}</span>
      </span>
      <${Icon} name="next" />
    </button>`;
}

/** @param {{go: Go}} props */
function RecentWorks({ go }) {
  const [works, setWorks] = useState(recentWorks);
  const [all, showAll] = useState(false);
  if (!works.length) return null;
  /** @param {import("./works.js").Work} work */
  const slip = (work) => {
    const title = work.title || t("lab.untitled");
    const forget = () => {
      forgetWork(work.id);
      setWorks(recentWorks());
    };
    return html`
      <li key=${work.id} class="slip lab-work">
        <button type="button" class="slip-words" onClick=${() => go(tailOf({ text: work.text || (work.typed ?? "") }, work.typed ? "text" : work.table ? "table" : "play"))}>
          <strong class="clip">${title}</strong>
          <span class="muted small">${dateTime(work.at)}</span>
        </button>
        <button type="button" class="button quiet square" aria-label=${t("lab.works.forget", { title })} onClick=${forget}>
          <${Icon} name="close" />
        </button>
      </li>`;
  };
  const more = !all && works.length > FEW_WORKS && html`
    <button type="button" class="button quiet small" onClick=${() => showAll(true)}>${t("lab.works.all", { n: works.length })}</button>`;
  return html`
    <${Section} title=${t("lab.works")} aside=${more}>
      <ul class="plain lab-works">${(all ? works : works.slice(0, FEW_WORKS)).map(slip)}</ul>
    <//>`;
}

/** @param {{fault?: string, go: Go}} props */
export function Start({ fault, go }) {
  const about = new URLSearchParams(location.search).get("about");
  const ways = html`
    <div class="lab-ways">
      <${Way} glyph="局" way="table" onClick=${() => go("#part=table")} />
      <${Way} glyph="录" tone="indigo" way="text" onClick=${() => go("#part=text")} />
    </div>
    <${RecentWorks} go=${go} />`;
  return html`
    <${Heading} glyph="疑" title=${t("title.lab")} lead=${t("lab.lead")} />
    <${Problem} error=${fault} />
    ${!about && ways}
    <${Section} title=${t("lab.part.rulings")}><${Rulings} about=${about} go=${go} /><//>
    ${about && ways}`;
}
