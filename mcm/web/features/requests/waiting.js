// The requests that have not been answered, as the GM sees them.

/** @import {AskedRow} from "../../protocol.js" */
import { lineButton, press } from "../../composer/buttons.js";
import { behindScreen, state, update } from "../../core/state.js";
import { counted, dotted } from "../../core/words.js";
import { confirmLine } from "../../net/acts.js";
import { button, fold, iconButton } from "../../ui/controls.js";
import { byId, h } from "../../ui/dom.js";

function waiting() {
  return behindScreen() ? (state.panels.asked?.requests ?? []) : [];
}

/** In a fight, damage may hang on them. */
export function waitingChip() {
  const { length } = waiting();
  function look() {
    update({ pane: "screen" });
    byId("side").scrollTop = 0;
  }
  return (
    length > 0 &&
    state.panels.order?.active &&
    button(`Waiting for ${counted(length, "roll")}`, look)
  );
}

export function waitingList() {
  const requests = waiting();
  if (!requests.length) return null;
  const rollAll = () =>
    confirmLine("Roll them all", "Each is rolled from its player's sheet.", "*answer all");
  const withdrawAll = () =>
    confirmLine("Withdraw them all", "Nobody is asked for a roll any more.", "*unask all");
  return fold(
    "Waiting for rolls",
    true,
    h("ul.list", {}, requests.map(row)),
    requests.length > 1 &&
      h("div.row", {}, button("Roll them all", rollAll), button("Withdraw them all", withdrawAll)),
  );
}

/** @param {AskedRow} request */
function row({ name, who, n, title, blind, dc, at }) {
  const which = `@${name} ${n} at=${at}`;
  const whose = who ?? name;
  const isAway = state.panels.members?.members.some((each) => each.name === name && !each.online);
  const terms = dotted(dc !== null && `difficulty ${dc}`, blind && "blind");
  return h(
    "li",
    { "data-key": `${name} ${at}` },
    h(
      "p.grow",
      {},
      h("b", {}, who ? `${who} (${name})` : name),
      isAway && " is away",
      h("small", {}, title, terms && h("span.hush", {}, ` · ${terms}`)),
    ),
    lineButton("Roll", `*answer ${which}`, { "aria-label": `Roll ${title} for ${whose}` }),
    iconButton("close", `Withdraw ${title} from ${whose}`, () => press(`*unask ${which}`)),
  );
}
