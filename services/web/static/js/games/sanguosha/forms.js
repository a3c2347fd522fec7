// The tray in which a player picks one of their forms, and the skill that it lends.
import { t } from "../../lib/i18n.js";
import { classes, html } from "../../lib/view.js";
import { Entries } from "../../table/tips.js";
import { Tray } from "../../table/tray.js";
import { Plate } from "./plate.js";
import { generalName, generalOf, nameOf, skillEntry } from "./words.js";

/** @param {import("./pickers.js").Props} props */
export function Forms({ view, catalog, picking }) {
  const { options } = picking.prompt;
  const me = view.seats[Number(view.you) - 1];
  /** @type {(general: string, skill?: string) => import("../../table/seam.js").Children} */
  const way = (general, skill) => {
    const option = options.findIndex(({ character, mode }) => character === general && mode === skill);
    const entry = skill ? skillEntry(catalog, skill) : { title: t("sanguosha.form.bare") };
    if (option < 0) {
      const note = t(general === me.form && me.skills.includes(skill ?? "") ? "sanguosha.form.current" : "sanguosha.form.barred");
      return skill && html`<div class="way"><${Entries} entries=${[{ ...entry, note }]} /></div>`;
    }
    const picked = picking.choice?.option === option;
    return html`
      <button type="button" class=${classes("way", picked && "picked")} aria-pressed=${picked} data-options=${option}
        onClick=${() => picking.choose({ option, cards: [], targets: [] })}><${Entries} entries=${[entry]} /></button>`;
  };
  return html`
    <${Tray} title=${nameOf(catalog, String(options.find(({ character }) => character)?.do))} look="muster forms" covering>
      <div class="candidates">
        ${me.forms?.map((id) => {
          const { faction, gender, skills = [] } = generalOf(catalog, id) ?? {};
          return html`
            <div class="candidate" role="group" aria-label=${generalName(catalog, id)}>
              <${Plate} general=${id} kingdom=${faction} catalog=${catalog}>
                <span class="vitals">${[faction, gender].flatMap((each) => (each ? nameOf(catalog, each) : [])).join(" · ")}</span>
              <//>
              <div class="ways">${[...skills, undefined].map((skill) => way(id, skill))}</div>
            </div>`;
        })}
      </div>
    <//>`;
}
