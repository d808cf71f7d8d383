// The bar along the top, and the banner under it.

/** @import {IconName} from "../ui/icons.js" */
import { wide } from "../core/layout.js";
import { listedRooms } from "../core/sharing.js";
import { keepDrawn, state, update, watch } from "../core/state.js";
import { shownThread } from "../core/threads.js";
import { setSharing } from "../net/room.js";
import { layersChanged } from "../ui/back.js";
import { button } from "../ui/controls.js";
import { byId, h, show } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { offlineStrip, offlineWords } from "../ui/offline.js";
import { offeredPanes, sidePane } from "./side.js";

export function startBar() {
  keepDrawn(draw);
  keepDrawn(() => show(byId("banner"), banner()));
  byId("app").append(offlineStrip());
  wide.addEventListener("change", draw);
  watch(["pane"], layersChanged);
}

function draw() {
  const { room, pane, panels } = state;
  const thread = shownThread();
  byId("app").toggleAttribute("data-closed", Boolean(thread?.closed));
  Object.assign(byId("app").dataset, { pane, place: room ? "room" : "hall" });
  byId("app").toggleAttribute("data-removed", state.removal !== null);
  const hasUnread = listedRooms().some((each) => each.unread && each.name !== room);
  const shown = wide.matches ? sidePane() : pane;
  /** @param {typeof pane} name @param {IconName} picture @param {string} label */
  const tab = (name, picture, label) =>
    button(
      [icon(picture), h("span", {}, label), name === "log" && state.missed && h("span.dot")],
      () => update({ pane: name }),
      { class: `tab ${name}`, "aria-pressed": shown === name },
    );
  show(
    byId("bar"),
    button(
      [icon("menu"), hasUnread && h("span.dot")],
      () => update({ pane: pane === "rooms" ? "log" : "rooms" }),
      {
        class: "bare menu",
        "aria-label": hasUnread ? "Rooms, with unread lines" : "Rooms",
        "aria-expanded": pane === "rooms",
      },
    ),
    h(
      "div.title",
      {},
      h("h1", {}, room || "MCM"),
      thread
        ? h("p.in-thread", {}, icon(thread.private ? "lock" : "thread"), thread.name)
        : panels.room?.topic && h("p", { title: panels.room.topic }, panels.room.topic),
    ),
    (state.leader || state.sharing) &&
      button([h("span.knob"), "Hide secrets"], () => setSharing(!state.sharing), {
        class: "switch sharing",
        role: "switch",
        "aria-checked": state.sharing,
        title: "For sharing your screen: show only what every player sees",
      }),
    room &&
      h(
        "div.tabs",
        {},
        tab("log", "chat", "Chat"),
        offeredPanes().map((each) => tab(each.name, each.icon, each.label)),
      ),
  );
}

function banner() {
  if (offlineWords()) return h("p.offline", {}, offlineWords());
  if (state.sharing)
    return h("p", {}, "Showing only what every player sees. Answers to commands are hidden too.");
  return (
    state.panels.you?.muted &&
    h("p", {}, "You are muted here: you can read, but neither talk nor roll.")
  );
}
