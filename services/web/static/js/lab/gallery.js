// The rulings that ship with the site: finding one, and what it says.
import { getOnce, withQuery } from "../lib/api.js";
import { language, t } from "../lib/i18n.js";
import { FIT, folded, matcher } from "../lib/search.js";
import { useLoad } from "../lib/tasks.js";
import { html, useState } from "../lib/view.js";
import { Loaded } from "../site/parts/frame.js";
import { loadRulings, rulingAddress, rulingsAbout } from "../site/parts/rulings.js";

/** @typedef {import("../site/parts/rulings.js").Ruling} Listed */
/** @typedef {import("../site/parts/rulings.js").RulingList} RulingList */
/** @typedef {Listed & {text: string, comparable: boolean, names: RulingList["names"]}} OpenRuling */
/** @typedef {(id: string) => void} OnOpen */

const FIRST_OF_A_GROUP = 3;
/** Whoever comes back from a ruling finds the gallery as they left it. */
const left = { query: "", unfolded: /** @type {Record<string, boolean>} */ ({}) };

/** @type {(id: string) => Promise<OpenRuling>} */
export const loadRuling = (id) => getOnce(withQuery(`/api/scenarios/gallery/${encodeURIComponent(id)}`, { lang: language }));

/**
 * The best fits first. A query that fits nothing whole is taken apart, since people type two things that meet.
 * @param {RulingList} list
 * @param {string} query
 */
function search({ groups, rulings, names, readings }, query) {
  const texts = Object.fromEntries([
    ...Object.entries(names),
    ...groups.map(({ id, name }) => [`group.${id}`, name]),
    ...rulings.flatMap(({ id, question, answer }) => [[`question.${id}`, question], [`answer.${id}`, answer]]),
  ]);
  /** @param {string[]} terms */
  const fitting = (terms) => {
    const matchers = terms.map((term) => matcher(term, texts, readings));
    /** @type {(ruling: Listed) => number} */
    const fitOf = ({ id, group, about }) =>
      Math.max(...matchers.map((fit) => fit({ names: about, groups: [`group.${group}`], prose: [`question.${id}`, `answer.${id}`] })));
    const fits = new Map(rulings.map((ruling) => [ruling, fitOf(ruling)]));
    return [...fits].filter(([, fit]) => terms.length && fit !== FIT.none).sort((a, b) => a[1] - b[1]).map(([ruling]) => ruling);
  };
  const words = query.split(/[\s,，、]+/).filter(folded);
  // Chinese has no spaces, and a whole question has words that ours may lack.
  const typed = ` ${query.toLowerCase().replace(/[\p{P}\s]+/gu, " ")} `;
  const named = Object.values(names).filter(({ zh, en }) => typed.includes(zh) || typed.includes(` ${en.toLowerCase()} `)).map(({ zh }) => zh);
  const longest = named.filter((name) => !named.some((other) => other !== name && other.includes(name)));
  for (const terms of [[query], words, longest]) {
    const found = fitting(terms);
    if (found.length) return found;
  }
  return [];
}

/** @param {{example: number | null}} props */
function Example({ example }) {
  return example !== null && html`<span class="tag">${t("gallery.example", { n: example })}</span>${" "}`;
}

/** @param {{rulings: Listed[], onOpen: OnOpen}} props */
function Slips({ rulings, onOpen }) {
  /** A click that asks for another tab is left to the browser. @type {(event: MouseEvent, id: string) => void} */
  const open = (event, id) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onOpen(id);
  };
  return html`
    <ul class="plain ruling-slips">
      ${rulings.map(({ id, question, answer, example }) => html`
        <li key=${id} class="ruling-slip">
          <p class="ruling-question">
            <${Example} example=${example} />
            <a href=${rulingAddress(id)} onClick=${(/** @type {MouseEvent} */ event) => open(event, id)}>${question[language]}</a>
          </p>
          <p class="muted">${answer[language]}</p>
        </li>`)}
    </ul>`;
}

/** @param {{title: string, aside?: unknown, children: unknown}} props */
function Shelf({ title, aside, children }) {
  return html`<section class="section"><div class="row apart"><h3>${title}</h3>${aside}</div>${children}</section>`;
}

/** @param {{name: string, rulings: Listed[], onOpen: OnOpen}} props */
function Group({ name, rulings, onOpen }) {
  const [whole, setWhole] = useState(left.unfolded[name] ?? false);
  left.unfolded[name] = whole;
  const toggle = rulings.length > FIRST_OF_A_GROUP && html`
    <button type="button" class="button small" aria-expanded=${whole} onClick=${() => setWhole(!whole)}>
      ${whole ? t("gallery.fewer") : t("gallery.all", { n: rulings.length })}<span class="sr-only">: ${name}</span>
    </button>`;
  return html`
    <${Shelf} title=${name} aside=${toggle}>
      <${Slips} rulings=${whole ? rulings : rulings.slice(0, FIRST_OF_A_GROUP)} onOpen=${onOpen} />
    <//>`;
}

/** @param {{list: RulingList, about: string, query: string, onOpen: OnOpen}} props */
function Rulings({ list, about, query, onOpen }) {
  if (folded(query)) {
    const found = search(list, query);
    return html`
      <p class=${found.length ? "muted small" : "empty"} role="status">${found.length ? t("gallery.found", { n: found.length }) : t("gallery.none")}</p>
      <${Slips} rulings=${found} onOpen=${onOpen} />`;
  }
  // A character and a skill can have one id.
  const subject = [`character.${about}`, `name.${about}`].find((key) => key in list.names);
  const own = subject ? rulingsAbout(list, subject) : [];
  const name = subject ? list.names[subject][language] : "";
  return html`
    ${subject && html`
      <${Shelf} title=${t("rules.rulings.about", { name })}>
        ${own.length ? html`<${Slips} rulings=${own} onOpen=${onOpen} />` : html`<p class="empty">${t("gallery.none_about", { name })}</p>`}
      <//>`}
    ${list.groups.map(({ id, name }) => html`
      <${Group} key=${id} name=${name[language]} rulings=${list.rulings.filter(({ group }) => group === id)} onOpen=${onOpen} />`)}`;
}

/** @param {{about?: string | null, onOpen: OnOpen}} props The rulings on `about`, an id, come first. */
export function Gallery({ about, onOpen }) {
  const [query, setQuery] = useState(left.query);
  left.query = query;
  return html`
    <div class="gallery">
      <input class="input" type="search" value=${query} maxlength="100" placeholder=${t("gallery.search")} aria-label=${t("gallery.search.label")}
        onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => setQuery(event.currentTarget.value)} />
      <${Loaded} from=${useLoad(loadRulings)}>
        ${(/** @type {RulingList} */ list) => html`<${Rulings} list=${list} about=${about ?? ""} query=${query} onOpen=${onOpen} />`}
      <//>
    </div>`;
}

/**
 * Its question and answer, with links to the texts of what it is about.
 * @param {{ruling: OpenRuling}} props
 */
export function Ruling({ ruling: { question, answer, example, about, names, game } }) {
  return html`
    <div class="ruling">
      <p class="ruling-question"><${Example} example=${example} />${question[language]}</p>
      <p>${answer[language]}</p>
      ${about.length > 0 && html`
        <p class="ruling-subjects small">
          <span class="muted">${t("gallery.texts")}</span>
          ${about.map((key) => html`<a href=${withQuery("/rules", { game, search: names[key][language] })}>${names[key][language]}</a>`)}
        </p>`}
    </div>`;
}
