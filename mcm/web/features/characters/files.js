// Characters in files: a player's own, and the GM's party with its points to spend.

/** @import {CharacterFileReply} from "../../protocol.js" */
import { can } from "../../core/commands.js";
import { state } from "../../core/state.js";
import { run, runAndShow } from "../../net/acts.js";
import { sidePane } from "../../shell/side.js";
import { button, field, fold, note, section } from "../../ui/controls.js";
import { byId, h } from "../../ui/dom.js";
import { download } from "../../ui/download.js";
import { takeDrops } from "../../ui/files.js";
import { form } from "../../ui/forms.js";
import { fileGame } from "../games/game.js";
import { importButton, importFiles, OWN, PARTY } from "./importing.js";

const BEYOND = "character-service.dndbeyond.com/character/v5/character/ID";
const HOMES = ", or sheets from D&D Beyond, Foundry or Avrae";

export function ownFile() {
  const mine = state.panels.sheet;
  if (!mine || mine.draft || !can(OWN) || fileGame()) return null;
  const content = [
    note("Its JSON from D&D Beyond, Foundry or Avrae. You can drop the file here too."),
    h("div.row", {}, importButton("Import a sheet", OWN)),
    note(
      `For D&D Beyond, make the character public and save the page at ${BEYOND}, with the ` +
        "number from your sheet's address. In Foundry, right-click the actor and Export Data.",
    ),
  ];
  const isWanted = !mine.character && state.panels.room?.game === "5e";
  return h(
    "div.own-file",
    {},
    isWanted ? section("Bring one from home", content) : fold("From a file", false, content),
  );
}

export function takeDropsOnTheSheet() {
  const isOpen = () => sidePane() === "sheet" && can(OWN);
  takeDrops(byId("side"), (files) => importFiles(files, OWN), isOpen);
}

export function characters() {
  if (!can(PARTY)) return null;
  const budget = state.panels.sheet?.budget;
  return fold(
    "Characters",
    false,
    !fileGame() &&
      form(
        "Point-buy",
        ({ points }) => runAndShow(`*points ${points}`, { n: "points" }, "points"),
        field("Points for point-buy", "points", {
          type: "number",
          min: 0,
          placeholder: "0 closes it",
          required: true,
          value: budget ?? "",
        }),
        h("button", {}, "Set"),
      ),
    note(`A roster as CSV, .xlsx or JSON${fileGame() ? "" : HOMES}.`),
    h(
      "div.row",
      {},
      importButton("Upload characters", `${PARTY} ask`),
      button("Download", () => downloadCharacters("csv")),
      button("Save whole sheets", () => downloadCharacters("json")),
    ),
  );
}

/** A long character file comes as several whole files. @param {"csv" | "json"} format */
async function downloadCharacters(format) {
  for (let page = 1, more = true; more; page++) {
    /** @type {CharacterFileReply} */
    const data = (await run(`*characters export ${format} ${page}`)).data;
    // Without the mark, Excel misreads accented names.
    download(`${state.room}-characters${data.pages > 1 ? `-${page}` : ""}.${format}`, [
      format === "csv" ? "\uFEFF" : "",
      data.content,
    ]);
    more = data.more;
  }
}
