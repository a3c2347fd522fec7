import { html } from "../../lib/view.js";

/** @type {Record<string, string>} Line drawings on a 24-unit square. */
const GLYPHS = {
  brs: "M12 2.5c1 4 6.5 6.5 6.5 12.5a6.5 6.5 0 01-13 0c0-2.5 1.2-4 2.5-5.5.3 1.5 1 2.2 1.8 2.5C9.5 8 10.5 5 12 2.5zM8.5 16q3.5-3.5 7 0-3.5 3.5-7 0zM12 15.5v1",
  dm: "M18.5 3.5L13 21.5M18 5.5C12 1.5 5 4 2.5 11.5 7 7.5 12 7.5 17 9M12.5 16l3.5 1",
  bgs: "M12 1.5L15 6v9.5H9V6zM12 7v8.5M6 15.5h12M12 15.5v5M10.5 21.5h3",
  str: "M10 2.5h4l.6 3 2 1.1 2.8-1 2 3.4-2.3 2v2l2.3 2-2 3.4-2.8-1-2 1.1-.6 3h-4l-.6-3-2-1.1-2.8 1-2-3.4 2.3-2v-2L2.6 9l2-3.4 2.8 1 2-1.1zM12 9a3 3 0 100 6 3 3 0 000-6z",
  attack: "M21 3L4 20l9-5.5zM14 3.5L3.5 14M20.5 11L12 20.5",
  magic: "M12 2l2.2 7.8L22 12l-7.8 2.2L12 22l-2.2-7.8L2 12l7.8-2.2zM5 5l1.5 1.5M19 5l-1.5 1.5M5 19l1.5-1.5M19 19l-1.5-1.5",
  trap: "M12 3l10 17.5H2zM12 9.5v5.5M12 17.5v.2",
  equipment: "M12 2.5l8 3.5v7l-8 8.5L4 13V6zM12 7v9M8 10l4 2.5 4-2.5",
  hand: "M9 4h10v14H9zM9 7H5v14h10v-3",
  unknown: "M12 2l8.5 5v10L12 22l-8.5-5V7zM12 8l4 4-4 4-4-4z",
};

/** @param {{of: string | null}} props */
export function Glyph({ of }) {
  return html`<svg class="glyph" viewBox="0 0 24 24" aria-hidden="true"><path d=${GLYPHS[of ?? ""] ?? GLYPHS.unknown} /></svg>`;
}

/**
 * A character's sign, in a ring that closes as she nears her sync.
 * @param {{character: string | null, share?: number}} props
 */
export function Emblem({ character, share = 0 }) {
  return html`
    <span class="emblem">
      <svg class="dial" viewBox="0 0 40 40" aria-hidden="true">
        <circle cx="20" cy="20" r="18" />
        <circle class="reached" cx="20" cy="20" r="18" pathLength="100" stroke-dasharray="${share * 100} 100" />
      </svg>
      <${Glyph} of=${character} />
    </span>`;
}
