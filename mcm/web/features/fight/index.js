// A fight: its turn order, whose turn it is, and its deeds in the log.

/** @import {Message} from "../../core/message.js" */
/** @import {Feature} from "../../core/registry.js" */
/** @import {TurnData} from "../../protocol.js" */
import { namesIn } from "../../core/names.js";
import { state } from "../../core/state.js";
import { plain } from "../../core/words.js";
import { eventLine } from "../../log/line.js";
import { h } from "../../ui/dom.js";
import { withoutNextSteps } from "../../ui/refusals.js";
import { damageFace, deeds, recharge } from "./cards.js";
import { theParty, turnOrder } from "./panel.js";
import { fightCalls, fightPrompt } from "./prompt.js";

/** @type {Feature} */
export default {
  cards: {
    "info/turn": (/** @type {Message<TurnData>} */ event) =>
      eventLine(event, event.data?.names.includes(state.me) ? "info.turn.mine" : "info.turn"),
    "info/fight": (event) => eventLine(event, "info", withoutNextSteps(event.text)),
    "info/order": order,
    "roll/recharge": recharge,
  },
  runs: [deeds],
  faces: {
    damage: damageFace,
    healing: ({ total, temporary }) => ({
      figure: `+${total}`,
      caption: temporary ? "temporary" : "healed",
      tone: "good",
    }),
  },
  parts: [
    { slot: "prompts", order: 10, draw: fightPrompt },
    { slot: "table", order: 10, draw: turnOrder },
    { slot: "table", order: 11, draw: theParty },
  ],
  names: { member: fighters, target: fighters, effect: fighters },
  calls: [fightCalls],
};

function fighters() {
  return namesIn(state.panels.order?.entries);
}

/** The panel has the whole order, so the log folds it. @param {Message} event */
function order(event) {
  const [summary, ...rows] = plain(event.text).split("\n");
  if (!rows.length) return eventLine(event, "info");
  return h("details.line.info", {}, h("summary", {}, summary), h("p", {}, rows.join("\n")));
}
