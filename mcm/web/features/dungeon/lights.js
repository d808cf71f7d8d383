// Torches and lanterns.

/** @import {ClockPanel, LightRow, Sheet} from "../../protocol.js" */
import { lineButton, press } from "../../composer/buttons.js";
import { whom } from "../../core/names.js";
import { state } from "../../core/state.js";
import { lineOf, quoted } from "../../core/words.js";
import { confirmLine, runAndShow } from "../../net/acts.js";
import { button, choice, field, fold, iconButton, note, submit } from "../../ui/controls.js";
import { openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { arg } from "../../ui/refusals.js";
import { ownSheets } from "../fight/roster.js";
import { adventurers } from "../screen/people.js";
import { span } from "./words.js";

/** @param {ClockPanel} clock */
export function lightList({ lights = [], at }) {
  return [
    h(
      "ul.list",
      {},
      lights.map((light) => row(light, at)),
    ),
    !lights.some(({ lit }) => lit) && note("No light is burning."),
  ];
}

/** @param {LightRow} light @param {string} at */
function row({ name, bearer, owner, minutes, lit, low }, at) {
  const which = `${quoted(name)} who=${whom(bearer)} at=${at}`;
  const title = `${bearer}'s ${name}`;
  const drop = () =>
    confirmLine(`Throw away ${title}`, `It has ${span(minutes)} left.`, `/light drop ${which}`);
  return h(
    `li.light.${lit ? "lit" : ""}.${lit && low ? "low" : ""}`,
    {},
    icon("flame"),
    h(
      "p.grow",
      {},
      h("bdi", {}, title),
      h("small", {}, `${lit ? (low ? "Low: " : "") : "Out: "}${span(minutes)} left`),
    ),
    (state.leader || owner === state.me) && [
      lit
        ? lineButton("Put out", `/light out ${which}`, { "aria-label": `Put out ${title}` })
        : lineButton("Relight", `/light ${which}`, { "aria-label": `Relight ${title}` }),
      iconButton("close", `Throw away ${title}`, drop),
    ],
  );
}

/** A player's own buttons. @param {ClockPanel} clock */
export function lighting({ at }) {
  const { others } = state.panels.sheet ?? {};
  const bearers = ownSheets().filter((each) => others?.includes(each) && carries(each, /torch/i));
  return h(
    "div.row",
    {},
    button([icon("flame"), "Light a torch"], () => press(`/light torch at=${at}`)),
    bearers.map(({ name }) =>
      lineButton(`Light ${name}'s torch`, `/light torch who=${quoted(name)} at=${at}`),
    ),
    button("Another light", chooseLight),
  );
}

/** @param {Sheet} sheet @param {RegExp} thing */
function carries({ items = [], counters = [] }, thing) {
  return [...items, ...counters].some(({ name }) => thing.test(name));
}

/** Before the clock runs, for whoever has something to light, or whose henchman has. */
export function ownLights() {
  const { clock } = state.panels;
  if (!clock || clock.running) return null;
  const hasOne = ownSheets().some((sheet) => carries(sheet, /torch|lantern/i));
  return hasOne && fold("Light", false, lighting(clock));
}

/** @param {ClockPanel} clock */
export function lightsForLeader(clock) {
  const isAnyLit = clock.lights?.some(({ lit }) => lit);
  return fold(
    "Lights",
    false,
    lightList(clock),
    h(
      "div.row",
      {},
      button("Light one", chooseLight),
      isAnyLit && lineButton("Blow them all out", `/light out all at=${clock.at}`),
    ),
  );
}

function chooseLight() {
  const henchmen = state.panels.sheet?.others ?? [];
  /** @type {[string, string][]} */
  const bearers = state.leader
    ? adventurers().map(({ typed, label }) => [typed, label])
    : [
        [`@${state.me}`, "You"],
        ...henchmen.map(({ name }) => /** @type {[string, string]} */ ([quoted(name), name])),
      ];
  openForm(
    "Light something",
    "Light something",
    ({ light, minutes, who }) =>
      runAndShow(
        lineOf("/light", arg(light, "light"), minutes && `for ${minutes}m`, who && `who=${who}`),
        {},
        "light",
      ),
    field("Light", "light", {
      required: true,
      value: state.leader ? "torch" : "lantern",
      list: "lights",
    }),
    h(
      "datalist",
      { id: "lights" },
      ["torch", "lantern"].map((value) => h("option", { value })),
    ),
    (state.leader || bearers.length > 1) && choice("Carried by", "who", bearers),
    field("Minutes it burns", "minutes", { type: "number", min: 1, placeholder: "as usual" }),
    h("div.row.wide", {}, submit("Light it")),
  );
}
