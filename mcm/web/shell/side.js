// The side panel, which on a narrow screen takes the log's place.

import { wide } from "../core/layout.js";
import { inOrder, offered } from "../core/registry.js";
import { inTab } from "../core/saved.js";
import { cell, keepDrawn, state, update, watch } from "../core/state.js";
import { byId, h } from "../ui/dom.js";
import { fillSlot } from "./slots.js";

/** Every part reads it, and so is drawn again after the panes are emptied. */
const emptyings = cell(0);
/** How far down each pane was left, as they share what scrolls. @type {Map<unknown, number>} */
const places = new Map();

export function startSide() {
  const panes = allPanes().map(({ name }) => ({ name, element: h(`div.${name}`) }));
  const side = byId("side");
  side.addEventListener("scroll", () => places.set(sidePane(), side.scrollTop));
  // A pane outlives a look at another, but not a change of room, thread or role.
  watch(["room", "thread", "leader", "me"], () => {
    for (const { element } of panes) for (const part of element.children) part.replaceChildren();
    places.clear();
    emptyings.set(emptyings.get() + 1);
  });
  keepDrawn(() => {
    const isGone = ![...offeredPanes().map(({ name }) => name), "log", "rooms"].includes(
      state.pane,
    );
    if (isGone) update({ pane: "log" });
  });
  keepDrawn(() => {
    const shown = panes.find(({ name }) => name === sidePane())?.element;
    if (shown?.isConnected) return;
    side.replaceChildren(shown ?? "");
    side.scrollTop = places.get(sidePane()) ?? 0;
  });
  for (const { name, element } of panes)
    fillSlot(element, name, () => emptyings.get() > 0 && name === sidePane());
  keepPaneOverReloads();
}

/** Beside the log only: on a narrow screen, a reload shows what has been said. */
function keepPaneOverReloads() {
  /** @type {{place: string, pane: string} | null} */
  let awaited = inTab.get("pane");
  keepDrawn(() => {
    const { me, room, pane } = state;
    if (!room) return;
    const place = `${me} ${room}`;
    if (awaited?.place !== place || pane !== "log" || !wide.matches) awaited = null;
    // Some panes are offered only once their panel has come.
    const back = offeredPanes().find(({ name }) => name === awaited?.pane);
    if (back) update({ pane: back.name });
    else if (!awaited) inTab.set("pane", { place, pane });
  });
}

/** For a pane that has just been given something new to show. @param {string} name */
export function scrollToTopOf(name) {
  places.delete(name);
  if (name === sidePane()) byId("side").scrollTo(0, 0);
}

function allPanes() {
  return inOrder(offered("panes").flat());
}

export function offeredPanes() {
  return allPanes().filter(({ isOffered }) => isOffered?.() ?? true);
}

/** The name of the pane in the side panel, which is the first unless another is chosen. */
export function sidePane() {
  const { me, room, pane } = state;
  const names = me && room ? offeredPanes().map(({ name }) => name) : [];
  return names.includes(pane) ? pane : names.at(0);
}
