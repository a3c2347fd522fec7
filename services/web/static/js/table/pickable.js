import { classes, html } from "../lib/view.js";

/**
 * A card in any guise: a button while a prompt is open, and a picture otherwise.
 * @param {{look: string, label: string, tipText?: string, spot?: import("./seam.js").Spot,
 *   children: import("./seam.js").Children}} props
 */
export function Pickable({ look, label, tipText, spot, children }) {
  if (!spot) return html`<span class=${look} role="img" aria-label=${label} data-tip=${tipText}>${children}</span>`;
  return html`
    <button type="button" class=${classes(look, spot.open && "open", spot.order && "picked")} data-card=${spot.id}
      aria-pressed=${spot.order > 0} aria-disabled=${!spot.open} data-tip=${tipText}
      onClick=${spot.tap}>
      <span class="sr-only">${label}</span>
      <span class="picture" aria-hidden="true">${children}</span>
    </button>`;
}
