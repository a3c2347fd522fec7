import { Chips, SelectField, TextField } from "./forms.js";
import { t } from "./i18n.js";
import { UNITS, duration } from "./time.js";
import { html, useState } from "./view.js";

const SHORTEST = 10;
const LONGEST = 14 * 86400;
const USUAL = [30, 60, 300, 12 * 3600, 86400, 3 * 86400];

/**
 * Picks the seconds for one decision; null is `none`. Put it in a `<form>`, which checks the bounds.
 * @param {{label: string, value: number | null, onChange: (seconds: number | null) => void,
 *   none?: string, most?: number, usual?: number[], hint?: string}} props
 */
export function ClockPicker({ label, value, onChange, none, most = LONGEST, usual = USUAL, hint }) {
  const offered = usual.filter((seconds) => seconds <= most);
  const [wantsOther, setWantsOther] = useState(false);
  const other = value !== null && (wantsOther || !offered.includes(value));
  /** @param {number | "other" | null} choice */
  const pick = (choice) => {
    setWantsOther(choice === "other");
    onChange(choice === "other" ? (value ?? Math.min(120, most)) : choice);
  };
  const choices = [
    [null, none ?? t("clock.none")],
    ...offered.map((seconds) => [seconds, duration(seconds)]),
    ["other", t("clock.other")],
  ];
  return html`
    <div class="stack tight">
      <${Chips} label=${label} value=${other ? "other" : value} choices=${choices} onChange=${pick} hint=${hint} />
      ${other && html`<${OtherClock} seconds=${value} most=${most} onChange=${onChange} />`}
    </div>`;
}

/** @param {{seconds: number, most: number, onChange: (seconds: number) => void}} props */
function OtherClock({ seconds, most, onChange }) {
  const [size, setSize] = useState((UNITS.find(([, size]) => seconds % size === 0) ?? UNITS[3])[1]);
  const [count, setCount] = useState(String(seconds / size));
  /** @type {(count: string, size: number) => void} */
  const change = (count, size) => {
    setCount(count);
    setSize(size);
    onChange(Number(count) * size);
  };
  const units = UNITS.filter(([, each]) => each <= most || each === size);
  return html`
    <div class="pair">
      <${TextField} label=${t("clock.length")} type="number" inputmode="numeric" required value=${count}
        min=${Math.ceil(SHORTEST / size)} max=${Math.floor(most / size)}
        onChange=${(/** @type {string} */ typed) => change(typed, size)} />
      <${SelectField} label=${t("clock.unit")} value=${String(size)}
        choices=${units.map(([unit, each]) => [String(each), t(`clock.unit.${unit}`)])}
        onChange=${(/** @type {string} */ picked) => change(count, Number(picked))} />
    </div>`;
}
