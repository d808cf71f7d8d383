// What to do first in a room where nothing has happened yet.

/** @import {Feature} from "../../core/registry.js" */
import { press } from "../../composer/buttons.js";
import { behindScreen, state, update } from "../../core/state.js";
import { button, note } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { fileGame } from "../games/game.js";
import { openHelp } from "../help/index.js";
import { openInvite } from "../members/invite.js";
import { showsMore, toggleMore } from "../more/shown.js";
import { gamePicker } from "../settings/index.js";

/** @type {Feature} */
export default { parts: [{ slot: "firstSteps", order: 10, draw: firstSteps }] };

function firstSteps() {
  return behindScreen()
    ? [
        note(
          "You lead this room. Send your players a link, then give them hidden modifiers that only you see.",
        ),
        showsMore() && h("div.row", {}, gamePicker("What do you play?")),
        h(
          "div.row",
          {},
          button("Invite players", openInvite, { class: "primary" }),
          button("Open the GM's screen", () => update({ pane: "screen" })),
          !showsMore() && button("Choose a game", toggleMore, { class: "link" }),
        ),
      ]
    : [
        note(
          "Say hello below, or try the dice. The buttons do it all; commands are there if you like them.",
        ),
        h(
          "div.row",
          {},
          !fileGame() && button("Roll a d20", () => press("/roll 1d20"), { class: "primary" }),
          state.panels.sheet &&
            !state.sharing &&
            button("Make a character", () => update({ pane: "sheet" })),
          button("See the commands", openHelp),
        ),
      ];
}
