// Parts of a page that are fetched when they are first drawn.
import { Problem } from "./forms.js";
import { t } from "./i18n.js";
import { h, html, useLayoutEffect, useState } from "./view.js";
import { Dialog } from "./widgets.js";

/** A browser may remember that a module failed for as long as the page lives. */
async function reloadIfReachable() {
  const reply = await fetch(import.meta.url, { cache: "no-store" }).catch(() => null);
  if (reply?.ok) location.reload();
}

/**
 * A dialog's backdrop shows at once, and can be dismissed as the dialog could.
 * @param {{onClose: () => void}} props
 */
function Coming({ onClose }) {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      onClose();
    };
    document.addEventListener("keydown", onKey, true);
    return () => document.removeEventListener("keydown", onKey, true);
  });
  return html`<div class="backdrop" onMouseDown=${onClose}></div>`;
}

/**
 * Stands in for a component: `const Menu = onDemand(() => import("./menu.js"), "Menu")`.
 * A failure shows with a button to try again, in a dialog if the component takes `onClose`.
 * @template {string} Name
 * @param {() => Promise<Record<NoInfer<Name>, (props: any) => import("./view.js").Children>>} load
 * @param {Name} name
 * @returns {(props: any) => import("./view.js").Children}
 */
export function onDemand(load, name) {
  /** @type {((props: any) => import("./view.js").Children) | undefined} */
  let Loaded;
  return (props) => {
    const [{ failed }, setState] = useState({ failed: false });
    const fetchIt = async () => {
      Loaded = await load().then((module) => module[name], () => Loaded);
      setState({ failed: !Loaded });
    };
    useLayoutEffect(() => {
      if (!Loaded) fetchIt();
    }, []);
    if (Loaded) return h(Loaded, props);
    if (!failed) return props.onClose && html`<${Coming} onClose=${props.onClose} />`;
    const retry = () => fetchIt().then(() => (Loaded ? undefined : reloadIfReachable()));
    const problem = html`<${Problem} error=${t("http.0")} onRetry=${retry} />`;
    return props.onClose ? html`<${Dialog} title=${t("common.not_loaded")} onClose=${props.onClose}>${problem}<//>` : problem;
  };
}
