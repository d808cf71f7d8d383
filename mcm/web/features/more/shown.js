// Whether the tools that a simple table does without are on the page.

import { gameId } from "../../core/registry.js";
import { inBrowser } from "../../core/saved.js";
import { cell } from "../../core/state.js";

const isAsked = cell(inBrowser.get("more-tools") === true);

/** A room that has chosen another game wants more than chat and two rolls. */
export function hasFirstGame() {
  return gameId() === "dnd";
}

export function showsMore() {
  return isAsked.get() || !hasFirstGame();
}

export function toggleMore() {
  isAsked.set(!isAsked.get());
  inBrowser.set("more-tools", isAsked.get());
}

/** A part that is drawn only among them. @template T @param {() => T} draw */
export function extra(draw) {
  return () => showsMore() && draw();
}
