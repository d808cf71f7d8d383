// The buttons that check the dice, and the GM's that unseal them.

import { can } from "../../core/commands.js";
import { state } from "../../core/state.js";
import { confirmLine, runAndShow } from "../../net/acts.js";
import { button, fold, note } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h, show } from "../../ui/dom.js";
import { filePicker } from "../../ui/files.js";
import { openLuck } from "./luck.js";

const LIFTING =
  "Every player will see the true die of each veiled roll so far, and every hidden modifier on " +
  "it with its reason, curses that are still at work included. Secret and blind rolls stay " +
  "secret. The open dice are unsealed too. This can't be undone.";

export function checkButton() {
  return button("Check the dice", () => openCheck(), { class: "primary" });
}

export function checkCardsButton() {
  return button("Check the cards", () => openCheck(undefined, true), { class: "primary" });
}

export function forPlayers() {
  if (!can("/seal")) return null;

  return fold(
    "Fair dice",
    false,
    note("The dice are sealed before anyone rolls. Your browser can check that none was changed."),
    h(
      "div.row",
      {},
      checkButton(),
      button("Everyone's luck", openLuck),
      filePicker("Check a saved log", ([file]) => openCheck(file)),
    ),
  );
}

export function forLeaders() {
  if (!can("*unseal")) return null;
  const lift = () => confirmLine("Lift the veil", LIFTING, `*unseal veiled ${state.room}`);
  return fold(
    "Unseal the dice",
    false,
    note("This lets the players check the open rolls so far. It gives no secret away."),
    button("Unseal the open dice", () => runAndShow("*unseal")),
    note("This lets them check the veiled rolls too, and shows them your hidden modifiers."),
    button("Lift the veil", lift),
  );
}

/** @param {File} [file] @param {boolean} [forCards] */
async function openCheck(file, forCards) {
  const box = h("div.stack.checking", {}, h("progress", { "aria-label": "Progress" }));
  openDialog(file ? "Check a saved log" : `Check the ${forCards ? "cards" : "dice"}`, box);
  const checker = await import("./lazy/checking.js").catch(() => null);
  if (checker) return checker.check(box, file, forCards);
  const why = "The checker could not be fetched. Reload the page, and try again.";
  show(box, h("p.fault", { role: "alert" }, why));
}
