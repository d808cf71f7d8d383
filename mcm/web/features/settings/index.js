// The room's topic, game and settings.

/** @import {Feature} from "../../core/registry.js" */
/** @import {SettingRow} from "../../protocol.js" */
import { gameId } from "../../core/registry.js";
import { state } from "../../core/state.js";
import { run, runInTurn } from "../../net/acts.js";
import { fold, picker, toggle } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { inPlace } from "../../ui/in-place.js";
import { fileGame, hasAttacks, testedGame } from "../games/game.js";
import { ownGames } from "../games/shelf.js";
import { WORDS } from "./words.js";

/** @type {Feature} */
export default {
  parts: [{ slot: "screen", order: 80, draw: settings }],
  names: { game: () => state.panels.room?.games.map(({ id }) => id) },
};

/** @param {string} label */
export function gamePicker(label) {
  const { games = [], game } = state.panels.room ?? {};
  // A copy keeps its title, so only its id tells it apart.
  const files = state.panels.game?.files ?? [];
  const titles = games.map(
    ({ id, title }) =>
      /** @type {[string, string]} */ ([id, files.includes(id) ? `${title} (${id})` : title]),
  );
  const list = picker(label, [["default", "Not set"], ...titles], game ?? "default", (id) =>
    run(`*set game ${id}`),
  );
  const about = fileGame()?.about;
  return h("div.field", {}, list, about && h("small", {}, about));
}

function settings() {
  const { room, settings: panel } = state.panels;
  if (!room || !panel) return null;
  const known = Object.keys(WORDS);
  const place = (/** @type {SettingRow} */ { name }) => known.indexOf(name) + 1 || known.length + 1;
  const rows = panel.settings
    .filter(({ name }) => name !== "game" && !name.endsWith("*"))
    .filter(({ name }) => (WORDS[name]?.game ?? gameId()) === gameId())
    .filter(({ name }) => !(testedGame() && name.startsWith("checks.")))
    .filter(({ name }) => name !== "saves.ask" || hasAttacks())
    .sort((first, second) => place(first) - place(second));
  const isOfChecks = (/** @type {SettingRow} */ { name }) => name.startsWith("checks.");
  const ofChecks = rows.filter(isOfChecks);
  return fold(
    "Room settings",
    false,
    h(
      "div.stack",
      {},
      textSetting("Topic", room.topic, (typed) => `*topic ${typed || "-"}`),
      gamePicker("Game"),
      rows.filter((each) => !isOfChecks(each)).map(setting),
    ),
    ownGames(),
    ofChecks.length > 0 && fold("Stat checks", false, ofChecks.map(setting)),
  );
}

/** @param {SettingRow} each */
function setting({ name, value, help: own }) {
  const { label = name, help = own, choices } = WORDS[name] ?? {};
  if (choices) {
    const list = picker(label, choices, value, (wanted) => run(`*set ${name} ${wanted}`));
    return h("div.field", { "data-key": name }, list, help && h("small", {}, help));
  }
  if (value !== "on" && value !== "off")
    return textSetting(label, value, (typed) => `*set ${name} ${typed || "default"}`, help);
  const flip = () => run(`*set ${name} ${value === "on" ? "off" : "on"}`);
  return h(
    "div.setting",
    { "data-key": name },
    h("p.grow", {}, label, h("small", {}, help)),
    toggle(label, value === "on", flip),
  );
}

/** @param {string} name @param {string} value @param {(typed: string) => string} lineFor
 * @param {string} [help] */
function textSetting(name, value, lineFor, help) {
  const input = inPlace(name, value, (typed) => runInTurn(lineFor(typed)), { class: "long" });
  return h(
    "label.field",
    { "data-key": name },
    h("span", {}, name),
    input,
    help && h("small", {}, help),
  );
}
