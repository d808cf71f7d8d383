// The list of rooms, and the hall that is shown while one is in none.

/** @import {RoomRow} from "../../protocol.js" */
import { listedRooms } from "../../core/sharing.js";
import { state, update, watch } from "../../core/state.js";
import { isInTheirOnlyRoom, listRooms, visit } from "../../net/room.js";
import { throttled } from "../../net/throttle.js";
import { button, note } from "../../ui/controls.js";
import { byId, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { whatWaits } from "../waiting/asking.js";
import { callBadge, countBadge } from "../waiting/badge.js";
import { newRoomForm, openNewRoom } from "./new-room.js";

const POLL_MILLISECONDS = 20_000;
/** With no other room, there are only new rooms to learn of, and those when one looks for them. */
const TICKS_AT_EASE = 15;

export function startPolling() {
  // A connection hears only its own room, so the other rooms' counts are asked for.
  const poll = () => state.stage === "inside" && !document.hidden && listRooms();
  let ticks = 0;
  const isDue = () => ++ticks % TICKS_AT_EASE === 0 || !isInTheirOnlyRoom();
  setInterval(() => isDue() && poll(), POLL_MILLISECONDS);
  document.addEventListener("visibilitychange", poll);
  const pollSoon = throttled(poll, POLL_MILLISECONDS / 4);
  for (const sign of ["pointerenter", "focusin"]) byId("rail").addEventListener(sign, pollSoon);
  watch(["pane"], () => state.pane === "rooms" && poll());
}

export function roomList() {
  const rooms = listedRooms();
  /** @param {string} title @param {RoomRow[]} some */
  const group = (title, some) =>
    some.length > 0 && h("div", {}, h("h2", {}, title), h("ul", {}, some.map(entry)));
  return [
    h("p.brand", {}, icon("die"), "MCM"),
    h(
      "div.rooms",
      {},
      group(
        "Your rooms",
        rooms.filter((room) => room.member),
      ),
      button([icon("plus"), "Open a room"], openNewRoom),
      group(
        "Rooms you left",
        rooms.filter((room) => !room.member && room.private),
      ),
      group(
        "Open to all",
        rooms.filter((room) => !room.member && !room.private),
      ),
    ),
  ];
}

/** @param {RoomRow} room */
function entry({ name, topic, unread, private: isPrivate }) {
  const isHere = name === state.room;
  const count = !isHere && countBadge(unread, " unread");
  const call = !isHere && callBadge(whatWaits().find(({ room }) => room === name)?.calls ?? []);
  const label = [icon(isPrivate ? "lock" : "people"), h("span.grow", {}, name), call, count];
  const go = () => (isHere ? update({ pane: "log" }) : visit(name));
  return h(
    "li",
    { "data-key": name },
    button(label, go, { "aria-current": isHere, title: topic || null }),
  );
}

export function hall() {
  if (state.room) return null;
  const rooms = [...listedRooms()]
    .sort((first, second) => Number(second.member) - Number(first.member))
    .slice(0, 6);
  return h(
    "div.welcome",
    {},
    icon("die"),
    h("h2", {}, `Welcome, ${state.me}`),
    h(
      "section",
      {},
      h("h3", {}, "Running a game?"),
      note("Open a room. You are its GM, and get a link for your players."),
      newRoomForm(),
    ),
    h(
      "section",
      {},
      h("h3", {}, "Here to play?"),
      note("Open the link that your GM sent you, or step into a room."),
      h(
        "div.row",
        {},
        rooms.map(({ name }) => button(`Enter ${name}`, () => visit(name))),
      ),
    ),
  );
}
