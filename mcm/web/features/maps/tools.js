// The controls above a map, and the line beneath them that says what a touch will do.

/** @import {Shown} from "./open.js" */
/** @import {Scene} from "./scene.js" */
import { inBrowser } from "../../core/saved.js";
import { cell, MAIN, state } from "../../core/state.js";
import { shownThread } from "../../core/threads.js";
import { button, choice, iconButton, note } from "../../ui/controls.js";
import { closeDialog, confirm, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { Refused } from "../../ui/refusals.js";
import { KEYS_HELP } from "./keys.js";
import { placing } from "./markers.js";
import { asPlayers, closeMap, maps, openMap } from "./open.js";
import { brushSize, isPainting, mode, shape, undoStroke } from "./painting.js";
import { openRoster } from "./roster.js";
import { isStuck } from "./scene.js";
import { runIn } from "./sending.js";

export const isLarge = cell(inBrowser.get("large-map") === true);

/** @param {Scene} scene */
export function header(scene) {
  const { row, fog } = scene.map;
  const mayLook = state.leader && !state.sharing;
  function resize() {
    isLarge.set(!isLarge.get());
    inBrowser.set("large-map", isLarge.get());
  }
  return [
    title(scene.map),
    button("Markers", () => openRoster(scene), { "data-key": "markers" }),
    mayLook &&
      (fog || asPlayers.get()) &&
      iconButton("eye", "See it as players do", () => asPlayers.set(!asPlayers.get()), {
        "aria-pressed": asPlayers.get(),
      }),
    iconButton("taller", "Larger map", resize, { "aria-pressed": isLarge.get() }),
    iconButton("close", "Close the map", closeMap, { "data-key": row.id }),
  ];
}

/** @param {Shown} map */
function title({ row }) {
  const others = maps().filter(({ id }) => id !== row.id);
  if (!others.length) return h("h2", { dir: "auto" }, row.title);
  const options = [row, ...others].map(
    (each) => /** @type {[string, string]} */ ([each.id, each.title]),
  );
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => openMap(target.value);
  return choice("Which map", "", options, row.id, { onchange, "data-key": row.id });
}

/** @param {Shown} map */
export function fogTools(map) {
  const { row, fog, isKeeper } = map;
  if (!isKeeper) return null;
  if (!fog) return button("Cover with fog", () => runIn(MAIN, `*map cover #${row.id}`));
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    brushSize.set(target.valueAsNumber);
    inBrowser.set("brush", target.valueAsNumber);
  };
  const range = { type: "range", min: 8, max: 160, step: 4, value: brushSize.get(), oninput };
  const canUndo = Boolean(fog.steps);
  return [
    oneOf("Tool", mode, { move: "Move", reveal: "Reveal", hide: "Hide" }),
    isPainting(map) &&
      h(
        "div.brush",
        { "data-key": "brush" },
        oneOf("Shape", shape, { brush: "Brush", box: "Box" }),
        shape.get() === "brush" && h("input", { "aria-label": "Brush size", ...range }),
      ),
    iconButton("undo", "Undo the last stroke", () => canUndo && undoStroke(map), {
      "aria-disabled": !canUndo,
      "data-key": "undo",
    }),
    iconButton("more", "More for this map", () => openMore(map), { "data-key": "more" }),
  ];
}

/** @template {string} T @param {string} label
 * @param {{get: () => T, set: (value: T) => void}} chosen @param {Record<T, string>} words */
function oneOf(label, chosen, words) {
  const buttons = /** @type {T[]} */ (Object.keys(words)).map((value) =>
    button(words[value], () => chosen.set(value), { "aria-pressed": chosen.get() === value }),
  );
  return h("div.one-of", { role: "group", "aria-label": label, "data-key": label }, buttons);
}

/** @param {Shown} map */
function openMore({ row }) {
  /** @param {string} line */
  async function send(line) {
    closeDialog();
    try {
      await runIn(MAIN, line);
    } catch (refusal) {
      // The server asks what the dialog has just asked.
      if (!(refusal instanceof Refused && refusal.insist)) throw refusal;
      await refusal.insist();
    }
  }
  const asking = (/** @type {string[]} */ [label, warning, line]) =>
    button(label, () => confirm(label, warning, () => send(line)));
  const seen = "Whoever has this map will see all of it.";
  openDialog(
    row.title,
    h(
      "div.stack",
      {},
      button("Cover everything", () => send(`*map cover #${row.id}`)),
      asking(["Reveal everything", seen, `*map reveal #${row.id} all`]),
      asking(["Take the fog away", `${seen} This can't be undone.`, `*map uncover #${row.id}`]),
    ),
    note("Two fingers, or the right mouse button, move the map while you paint. ", KEYS_HELP),
  );
}

/** @param {Shown} map */
export function status(map) {
  const { row, fog, isKeeper } = map;
  const [bearer, thread] = [placing.get(), shownThread()];
  const line = (/** @type {string} */ words, /** @type {HTMLElement[]} */ ...ways) =>
    h("p", { "data-key": words }, h("span.grow", {}, words), ways);
  if (bearer)
    return line(
      `Tap where ${bearer.name} goes.`,
      button("Cancel", () => placing.set(null)),
    );
  if (isStuck.get()) return line("Part of the map has not come. Trying again…");
  if (asPlayers.get()) return line("This is what the players see.");
  if (isKeeper && fog && Array.isArray(row.shared) && !row.shared.length) {
    const share = () => runIn(MAIN, `/handout share #${row.id} all`);
    return line("Players don't have this map yet.", button("Share with all", share));
  }
  if (isPainting(map) && thread?.private)
    return line(`All who have this map see what you reveal, not only ${thread.name}.`);
  return (
    fog && !map.seesUnder && !Object.keys(fog.tiles).length && line("Nothing is revealed yet.")
  );
}
