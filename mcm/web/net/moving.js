// Going over to the room's own node when the server asks, with nothing to see for anyone.

/** @import {Message, Reply} from "../core/message.js" */
/** @import {EventsReply, MoveData} from "../protocol.js" */
import { log } from "../core/entries.js";
import { state } from "../core/state.js";
import { currentToken } from "./account.js";
import { learnHint } from "./hints.js";
import { followPanels } from "./panels.js";
import { comeBack } from "./room.js";
import { ask, isQuiet, openSpare, reconnect, switchTo } from "./socket.js";

const TRIES = 20;
const PAUSE_MILLISECONDS = 500;

/** Rises with each notice, so that only the last is followed. */
let moves = 0;

/** If the other node can't be reached, the page stays: any node serves any room.
 * @param {Message<MoveData>} notice */
export async function move({ room = "", data }) {
  const [mine, token] = [++moves, currentToken()];
  if (!token || !data) return;
  learnHint(room, data.hint);
  const spare = await openSpare(`/resume ${token}`);
  if (!spare) return;
  const isWanted = () =>
    mine === moves &&
    spare.readyState === WebSocket.OPEN &&
    room === state.room &&
    !state.removal &&
    token === currentToken();
  for (let tries = 0; tries < TRIES && isWanted(); tries++) {
    // The log may be open at an old line, and so not know its own end.
    /** @type {Reply<EventsReply>} */
    const newest = await ask("/history 1", { room });
    if (newest.data && !newest.code && isWanted() && state.connection === "up" && isQuiet())
      return goOn(spare, Math.max(log.lastId, newest.data.events[0]?.id ?? 0));
    await new Promise((wake) => setTimeout(wake, PAUSE_MILLISECONDS));
  }
  spare.close();
}

/** The server runs lines in order, so none has to wait for the join's answer.
 * @param {WebSocket} spare @param {number} since */
async function goOn(spare, since) {
  switchTo(spare);
  const joined = comeBack(state.room, `since=${since}`);
  followPanels();
  if ((await joined).code) reconnect();
}
