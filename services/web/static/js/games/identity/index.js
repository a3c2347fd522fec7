// Roles are secret, and the lord's general is known before the others choose.
import { t } from "../../lib/i18n.js";
import { html } from "../../lib/view.js";
import { Briefing, Muster } from "../sanguosha/muster.js";
import { pageOf } from "../sanguosha/page.js";
import { generalName } from "../sanguosha/words.js";

/** @param {import("../sanguosha/mode.js").SceneProps} props */
function Generals(props) {
  const lord = props.view.seats[0].general;
  return html`
    <${Muster} ...${props}>
      <${Briefing} ...${props}>${lord && t("identity.lord_is", { name: generalName(props.catalog, lord) })}<//>
    <//>`;
}

const shared = pageOf({ guessable: ["loyalist", "rebel", "renegade"] });

/** @type {typeof shared} */
export const page = {
  ...shared,
  pickerFor: (prompt) => (prompt.kind === "general" ? { Picker: Generals, whole: true } : shared.pickerFor(prompt)),
};
