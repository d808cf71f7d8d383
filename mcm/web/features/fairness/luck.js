// Each player's open rolls against chance.

/** @import {Reply} from "../../core/message.js" */
/** @import {LuckReply, LuckRow} from "../../protocol.js" */
import { state } from "../../core/state.js";
import { counted, dotted } from "../../core/words.js";
import { ask } from "../../net/socket.js";
import { note } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { refusalOf } from "../../ui/refusals.js";

export async function openLuck() {
  const { room } = state;
  /** @type {Reply<LuckReply>} */
  const reply = await ask("/luck", { room });
  if (reply.code || !reply.data) throw refusalOf(reply);
  if (room !== state.room) return;
  const { players } = reply.data;
  openDialog(
    "Everyone's luck",
    players.length
      ? h("ul.luck", {}, players.map(row))
      : h("p", {}, "Nobody has rolled openly yet."),
    note("Only open rolls count. Even with fair dice, somebody is the unluckiest."),
  );
}

/** @param {LuckRow} luck */
function row({ name, dice, mean, expected, percentile, d20 }) {
  const rank =
    percentile === null ? "Too few dice to tell" : `Luckier than ${percentile}% of fair runs`;
  return h(
    "li",
    {},
    h("p", {}, h("strong", {}, name), " ", rank),
    percentile !== null && h("meter", { max: 100, value: percentile, "aria-label": rank }),
    note(
      dotted(
        `${dice.toLocaleString("en")} ${dice === 1 ? "die" : "dice"}`,
        `averaging ${+mean.toFixed(2)} against ${+expected.toFixed(2)} by chance`,
        d20.count && `${counted(d20.twenties, "natural 20")} and ${counted(d20.ones, "natural 1")}`,
      ),
    ),
  );
}
