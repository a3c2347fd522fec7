// The tap that turns on Web Push, or why it cannot work here and what can.
import { get } from "./api.js";
import { boot } from "./boot.js";
import { Problem } from "./forms.js";
import { t } from "./i18n.js";
import { withTexts } from "./late-texts.js";
import { NOTICES, obstacleToPush, turnPushOn } from "./push.js";
import { recall, remember } from "./storage.js";
import { useAction, useLoad } from "./tasks.js";
import { html, useState } from "./view.js";
import { toast } from "./widgets.js";

/** @param {() => void} onDone */
export function usePushTap(onDone) {
  const [obstacle, setObstacle] = useState(obstacleToPush);
  const action = useAction(async () => {
    const met = await turnPushOn();
    setObstacle(met);
    if (met) return;
    toast(t("push.turned_on"));
    onDone();
  });
  return { ...action, obstacle, canTry: !obstacleToPush() };
}

/**
 * @typedef {object} OfferProps
 * @property {string} [look] The class of its box, until it has an obstacle to explain.
 * @property {boolean} [onlyIfPossible] It is left out where push cannot work.
 * @property {boolean} [lasting] It cannot be waved away.
 */

const Offer = withTexts("notices", (/** @type {OfferProps & {onDone: () => void}} */ { look, lasting, onDone }) => {
  const tap = usePushTap(onDone);
  const decline = () => {
    remember("push_declined", boot.me?.id);
    onDone();
  };
  return html`
    <div class=${(!tap.obstacle && look) || "note stack tight small"} data-sudden>
      <p>${tap.obstacle ? t(`push.obstacle.${tap.obstacle}`) : t("push.offer")}</p>
      <${Problem} error=${tap.error} />
      <div class="row">
        ${tap.canTry && html`
          <button type="button" class="button small primary" aria-busy=${tap.busy} onClick=${tap.run}>${t("push.turn_on")}</button>`}
        ${tap.obstacle && html`<a class="button small" href="/account#notices">${t("push.other_ways")}</a>`}
        ${!lasting && html`<button type="button" class="button small quiet" onClick=${decline}>${t("push.decline")}</button>`}
      </div>
    </div>`;
});

/** For a player whom nothing would tell that it is their move. @param {OfferProps} props */
export function PushOffer(props) {
  const [done, setDone] = useState(false);
  const { data: isUntold } = useLoad(async () => {
    const declined = !props.lasting && recall("push_declined", "") === boot.me?.id;
    if (!boot.me || declined || (props.onlyIfPossible && obstacleToPush())) return false;
    return (await get(NOTICES)).channels.length === 0;
  });
  return isUntold && !done ? html`<${Offer} ...${props} onDone=${() => setDone(true)} />` : null;
}
