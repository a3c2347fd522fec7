import { get, post } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { causeText } from "../lib/causes.js";
import { ForkNote } from "../lib/forks.js";
import { SelectField } from "../lib/forms.js";
import { holdersOf } from "../lib/holders.js";
import { listOf, t } from "../lib/i18n.js";
import { word } from "../lib/phrases.js";
import { wasPassedOver } from "../lib/randomness.js";
import { keptOf, receiptsOf } from "../lib/receipts.js";
import { copyText } from "../lib/share.js";
import { useLoad } from "../lib/tasks.js";
import { dateTime } from "../lib/time.js";
import { html, useState } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";
import { Heading, Ledger, Loaded, Section, startPage, toned } from "./parts/frame.js";
import { loadCatalog, nameOf } from "./parts/games.js";
import { Download, MatchTabs, matchPath } from "./records/parts.js";

/** @typedef {import("./parts/games.js").Catalog} Catalog */
/**
 * @typedef {{seq: number, at: string, seat: number, name: string, by: string, do: string, skill: string | null,
 *   targets: number[], mode: string | null, about: string | null, characters: string[]}} Decision
 */
/**
 * @typedef {object} Report
 * @property {boolean} ok
 * @property {{check: string, seq: number | null, message: string, cause: import("../lib/causes.js").Cause}[]} problems
 * @property {{code: string, seq: number, until: number, message: string, cause: import("../lib/causes.js").Cause}[]} caveats
 * @property {Record<string, "passed" | "failed" | "partial" | "skipped">} checks
 * @property {string | null} game
 * @property {string[]} players
 * @property {number} events
 * @property {string} commitment
 * @property {string} seed
 * @property {string} digest
 * @property {number} receipts
 * @property {{seat: number | null, name: string, share: string}[]} shares
 * @property {number[]} missed_shares
 * @property {number | null} unseen_shares
 * @property {string | null} key
 * @property {Decision[]} decisions
 * @property {import("../lib/holders.js").Substitution[]} substitutions
 * @property {"vote" | "operator" | null} dissolved
 * @property {import("../lib/forks.js").Fork | null} fork
 */

const MARKS = {
  passed: ["check", "jade"],
  failed: ["close", "seal"],
  partial: ["minus", "gold"],
  skipped: ["minus", "ink-soft"],
};
/** @type {Record<string, string>} */
const AUTHORS = { player: "ink-soft", bot: "teal", order: "plum", clock: "seal" };
const PAGE = 50;
const receipts = receiptsOf(boot.params.match);
const { commitment, seen, share, key } = keptOf(boot.params.match);
const kept = { commitment, seen, share, key };

/** @type {(report: Report, seat: number, seq?: number) => string[]} */
const holdersIn = ({ substitutions, players }, seat, seq) => holdersOf(substitutions, { seat, name: players[seat - 1] }, seq);

async function load() {
  const path = `/api${matchPath}/audit`;
  /** @type {[Report, {key: string}]} */
  const [report, published] = await Promise.all([
    receipts.length || share ? post(path, { receipts, ...kept }) : get(path),
    get("/api/signing-key"),
  ]);
  // A log that fails its audit may not name a deck that can be read.
  const match = report.ok ? boot.params.match : undefined;
  return { report, serverKey: published.key, catalog: report.game ? await loadCatalog(report.game, { match }) : null };
}

/** @param {{state: keyof typeof MARKS, title: string, tag: string, lines: (string | false)[], children?: unknown}} props */
function Finding({ state, title, tag, lines, children }) {
  return html`
    <li class="slip" style=${toned(MARKS[state][1])}>
      <span class="mark"><${Icon} name=${MARKS[state][0]} /></span>
      <div class="slip-words">
        <div class="row apart"><strong>${title}</strong><span class="tag">${tag}</span></div>
        ${lines.map((line) => line && html`<span class="muted small">${line}</span>`)}
        ${children}
      </div>
    </li>`;
}

/** @param {{problems: Report["problems"]}} props */
function Problems({ problems }) {
  const notes = problems.map(({ seq, message, cause }) => html`
    <p class="note bad small">${seq !== null && html`<b>${t("audit.first_bad", { seq })}</b><br />`}${causeText(cause, message)}</p>`);
  // One rewritten event fails every receipt after it.
  return notes.length < 2 ? notes : html`
    <details><summary class="small">${t("audit.problems", { n: notes.length })}</summary>${notes}</details>`;
}

/** @param {{report: Report}} props */
function Checks({ report }) {
  /** @param {string} check */
  const means = (check) =>
    check === "receipts" && receipts.length
      ? t("audit.receipts_kept", { n: receipts.length, matching: report.receipts })
      : t(`audit.check.${check}.means`);
  /** @param {string[]} checks */
  const list = (checks) => checks.length > 0 && html`
    <ul class="plain checks">
      ${checks.map((check) => html`
        <${Finding} state=${report.checks[check]} title=${t(`audit.check.${check}`)}
          tag=${t(`audit.state.${report.checks[check]}`)} lines=${[means(check)]}>
          <${Problems} problems=${report.problems.filter((problem) => problem.check === check)} />
        <//>`)}
    </ul>`;
  const faulted = [...new Set(report.problems.map(({ check }) => check))];
  return [list(faulted), list(Object.keys(report.checks).filter((check) => !faulted.includes(check)))];
}

/** @param {{report: Report, serverKey: string}} props */
function Protections({ report, serverKey }) {
  const { shares, missed_shares: missed, unseen_shares: unseen } = report;
  const givers = listOf([...new Set(shares.map(({ name }) => name))]);
  const passedOver = wasPassedOver(boot.params.match);
  const mixed = shares.length ? (missed.length || passedOver ? "partial" : "passed") : "skipped";
  const signed = report.key ? (report.key === serverKey ? "passed" : "partial") : "skipped";
  return html`
    <ul class="plain checks protections">
      <${Finding} state=${mixed} title=${t("audit.shares")} tag=${t(shares.length ? "audit.had" : "audit.lacked")} lines=${[
        shares.length ? t("audit.shares.from", { names: givers }) : t("audit.shares.none"),
        missed.length > 0 && t("audit.shares.missed", { names: listOf(missed.map((seat) => holdersIn(report, seat)[0])) }),
        passedOver && t("audit.shares.passed_over"),
        unseen !== null && (unseen ? t("audit.shares.after_yours", { n: unseen }) : t("audit.shares.yours_last")),
      ]} />
      <${Finding} state=${signed} title=${t("audit.signing")} tag=${t(report.key ? "audit.had" : "audit.lacked")} lines=${[
        t({ passed: "audit.signing.own", partial: "audit.signing.other", skipped: "audit.signing.none" }[signed]),
      ]} />
    </ul>`;
}

/** @param {{report: Report, catalog: Catalog}} props */
function Decisions({ report, catalog }) {
  const { decisions, players } = report;
  const [seat, setSeat] = useState("");
  const [author, setAuthor] = useState("");
  const [shown, setShown] = useState(PAGE);
  const matching = decisions.filter((each) => (!seat || each.seat === Number(seat)) && (!author || each.by === author));
  /** @param {string} id */
  const named = (id) => (`name.${id}` in catalog.texts ? nameOf(catalog, id) : id);
  /** @param {Decision} decision */
  const causeOf = ({ do: action, skill, about }) => skill ?? (about === action ? null : about);
  /** @type {(decision: Decision, cause: string | null) => string} */
  const deed = ({ seq, do: action, mode, targets, characters }, cause) =>
    (cause ? `${named(action)} (${named(cause)})` : named(action))
    + (`mode.${action}.${mode}` in catalog.texts ? ` · ${word(catalog.texts, `mode.${action}.${mode}`)}` : "")
    + characters.map((id) => ` · ${word(catalog.texts, `character.${id}`)}`).join("")
    + (targets.length ? ` → ${listOf(targets.map((target) => holdersIn(report, target, seq)[0]))}` : "");
  const any = ["", t("history.any")];
  return html`
    <div class="pair decision-filters">
      <${SelectField} label=${t("records.player")} value=${seat} onChange=${setSeat}
        choices=${[any, ...players.map((_, index) => [String(index + 1), holdersIn(report, index + 1).join(" → ")])]} />
      <${SelectField} label=${t("audit.by")} value=${author} onChange=${setAuthor}
        choices=${[any, ...Object.keys(AUTHORS).map((by) => [by, t(`audit.author.${by}`)])]} />
    </div>
    <${Ledger} label=${t("audit.decisions")} kind="decisions">
      <caption class="muted small" aria-live="polite">${t("audit.count", { n: matching.length })}</caption>
      <thead><tr>
        <th scope="col" class="words">${t("audit.event")}</th>
        <th scope="col" class="words">${t("audit.decision")}</th>
        <th scope="col">${t("audit.by")}</th>
      </tr></thead>
      <tbody>
        ${matching.slice(0, shown).map((decision) => html`
          <tr key=${decision.seq}>
            <td class="words"><a href="${matchPath}/replay#after=${decision.seq}&by=${decision.seat}">${decision.seq}</a></td>
            <td class="words">
              <div class="decision">
                <span><b>${decision.name}</b> · ${deed(decision, causeOf(decision))}</span>
                <time class="muted small" datetime=${decision.at}>${dateTime(decision.at, "medium")}</time>
              </div>
            </td>
            <td>
              <span class="tag" style=${toned(AUTHORS[decision.by])}>
                ${t(`audit.author.${decision.by}`)}
              </span>
            </td>
          </tr>`)}
      </tbody>
    <//>
    ${matching.length > shown && html`
      <button class="button" onClick=${() => setShown(Infinity)}>${t("audit.show_all", { n: matching.length })}</button>`}`;
}

/** @param {{report: Report}} props */
function Evidence({ report }) {
  // These came from the server and go to a shell.
  const flags = Object.entries({ receipt: receipts[receipts.length - 1], ...kept })
    .filter(([, value]) => /^[0-9a-f.]+$/.test(value ?? ""))
    .map(([flag, value]) => `--${flag} ${value}`);
  const command = ["shiguan replay verify", `${encodeURIComponent(boot.params.match)}.jsonl`, ...flags].join(" ");
  return html`
    <div class="panel stack">
      <dl class="stack tight">
        ${/** @type {const} */ (["commitment", "seed", "digest", "key"]).map((name) => report[name] && html`
          <div><dt class="muted small">${t(`audit.${name}`)}</dt><dd><code>${report[name]}</code></dd></div>`)}
      </dl>
      <p>${t("audit.yourself")}</p>
      <code class="command">${command}</code>
      <div class="row">
        <${Download} kind="button small" href="/api${matchPath}/replay.jsonl">${t("audit.download")}<//>
        <button class="button small" onClick=${() => copyText(command)}>${t("audit.copy_command")}</button>
      </div>
    </div>`;
}

function Audit() {
  const loading = useLoad(load);
  if (!loading.data) {
    return html`<${Heading} glyph="验" title=${t("title.audit")} /><${Loaded} from=${loading} />`;
  }
  const { report, serverKey, catalog } = loading.data;
  const [glyph, tone, title] = !report.ok
    ? ["疑", "seal", t("audit.fails")]
    : report.caveats.length ? ["验", "gold", t("audit.holds_in_part")] : ["真", "jade", t("audit.holds")];
  return html`
    <${Heading} glyph=${glyph} tone=${tone} title=${title} lead=${t("audit.lead", { n: report.events })} />
    <${MatchTabs} />
    ${report.fork && html`<${ForkNote} fork=${report.fork} more=${t("fork.audit", { n: report.fork.inherited })} />`}
    <${Checks} report=${report} />
    ${report.dissolved && html`<p class="note">${t(`summary.by_${report.dissolved}`)}</p>`}
    ${report.caveats.map(({ code, seq, until, message, cause }) => html`
      <p class="note">${t(`audit.caveat.${code}`, { seq, until, cause: causeText(cause, message) })}</p>`)}
    <${Section} title=${t("audit.protections")}><${Protections} report=${report} serverKey=${serverKey} /><//>
    <div class="columns">
      <${Section} title=${t("audit.meaning")}>
        <div class="panel stack tight">
          <h3>${t("audit.proves")}</h3><p>${t("audit.proves.text")}</p>
          <h3>${t("audit.cannot")}</h3><p>${t("audit.cannot.text")}</p>
        </div>
      <//>
      <${Section} title=${t("audit.evidence")}><${Evidence} report=${report} /><//>
    </div>
    ${report.substitutions.length > 0 && html`
      <${Section} title=${t("audit.substitutions")}>
        <ul class="plain panel stack tight">
          ${report.substitutions.map((each) => html`
            <li>${t("audit.event")} <a href="${matchPath}/replay#after=${each.seq}">${each.seq}</a> · ${t("audit.substituted", each)}</li>`)}
        </ul>
      <//>`}
    ${catalog && html`<${Section} title=${t("audit.decisions")}><${Decisions} report=${report} catalog=${catalog} /><//>`}`;
}

startPage(Audit);
