// Opening a room.

import { state } from "../../core/state.js";
import { offeringAName, run } from "../../net/acts.js";
import { choice, field, submit, tick } from "../../ui/controls.js";
import { closeDialog, openDialog } from "../../ui/dialog.js";
import { byId, h } from "../../ui/dom.js";
import { form } from "../../ui/forms.js";
import { arg } from "../../ui/refusals.js";
import { CLAMP, CLAMP_HELP } from "../settings/words.js";

export function openNewRoom() {
  openDialog("Open a room", newRoomForm());
  byId("dialog").querySelector("input")?.focus();
}

export function newRoomForm() {
  return form(
    "Open a room",
    async ({ name, game, locked, clamp }) => {
      const terms = `${locked ? "private" : "public"} clamp=${clamp ? "on" : "off"} adds=game`;
      const line = `/create ${arg(name, "name")} ${terms}${game ? ` game=${game}` : ""}`;
      await offeringAName(name, "room", run(line, { room: "name", denied: "name" }));
      closeDialog();
      return true;
    },
    field("The room's name", "name", { required: true, placeholder: "crypt" }),
    gameChoice(),
    tick("Private: only those you invite can join", "locked", { checked: true }),
    tick(CLAMP, "clamp", { checked: true }, CLAMP_HELP),
    submit("Open the room"),
  );
}

function gameChoice() {
  /** @type {[string, string][]} */
  const titles = state.games.map(({ id, title, about }) => [
    id,
    about ? `${title} (${id})` : title,
  ]);
  /** @param {{target: HTMLSelectElement, currentTarget: HTMLElement}} event */
  function onchange({ target, currentTarget }) {
    const about = /** @type {HTMLElement} */ (currentTarget.lastElementChild);
    about.textContent = state.games.find(({ id }) => id === target.value)?.about ?? "";
  }
  return h(
    "div.field.wide",
    { onchange },
    choice("Game", "game", [["", "Choose later"], ...titles], "", { required: false }),
    h("small", { "aria-live": "polite" }),
  );
}
