// The time in the game, and letting it pass.

/** @import {ClockPanel} from "../../protocol.js" */
import { lineButton, press } from "../../composer/buttons.js";
import { behindScreen, state, update } from "../../core/state.js";
import { counted, dotted, lineOf } from "../../core/words.js";
import { confirmLine, runAndShow } from "../../net/acts.js";
import { button, choice, field, fold, section, submit } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { form } from "../../ui/forms.js";
import { icon } from "../../ui/icons.js";
import { lightList, lighting } from "./lights.js";
import { span } from "./words.js";

/** For everyone, once the clock runs. */
export function timeSection() {
  const { clock } = state.panels;
  if (!clock?.running) return null;
  return section(
    "Time and light",
    clockFace(clock),
    lightList(clock),
    !state.leader && lighting(clock),
  );
}

/** @param {ClockPanel} clock */
export function clockFace({ running, minutes = 0, turns, day, time, rest, at }) {
  const passed = dotted(
    time && `Day ${day}`,
    time && `${span(minutes)} in`,
    turns !== undefined && counted(turns, "turn"),
  );
  return h(
    "div.stack",
    { "data-key": "clock" },
    h(
      "div.clock",
      {},
      icon("clock"),
      running
        ? h("p.grow", {}, h("b", {}, time ?? span(minutes)), h("small", {}, passed))
        : h("p.grow.note", {}, "The clock has not started."),
      state.leader && lineButton("+10 minutes", `*time +10m at=${at}`, { class: "primary" }),
    ),
    rest &&
      behindScreen() &&
      h(
        "div.secret.due",
        {},
        h(
          "p.grow",
          {},
          rest === "due"
            ? "The hourly rest is due."
            : "The hourly rest is overdue: −1 to hit and to damage.",
        ),
        lineButton("Rest a turn", `*time rest at=${at}`),
      ),
  );
}

/** Above the message box: the GM's next step, or how long a player's light will last. */
export function clockChips() {
  const { clock, order } = state.panels;
  if (!clock?.running || order?.active) return null;
  if (state.leader)
    return button([icon("clock"), "+10 min"], () => press(`*time +10m at=${clock.at}`));
  const lit = clock.lights?.filter((light) => light.lit) ?? [];
  const own = lit.filter(({ owner }) => owner === state.me).map(({ minutes }) => minutes);
  const face = own.length
    ? [icon("flame"), `${span(Math.max(...own))} of light`]
    : [icon("clock"), clock.time ?? span(clock.minutes ?? 0)];
  return button(face, () => update({ pane: "table" }), { title: "Time and light" });
}

/** @param {ClockPanel} clock */
export function moreTime({ at, running, wandering }) {
  const putAway = () =>
    confirmLine("Put the clock away", "Its lights go with it.", `*time off at=${at}`);
  return fold(
    "More time",
    false,
    form(
      "Let time pass",
      ({ length, unit, checks }) =>
        runAndShow(lineOf(`*time +${length}${unit}`, checks, `at=${at}`), {}, "length"),
      field("How long", "length", { type: "number", min: 1, value: 1, required: true }),
      choice("In", "unit", [
        ["h", "hours"],
        ["m", "minutes"],
        ["t", "turns of 10 minutes"],
        ["d", "days"],
      ]),
      wandering &&
        h(
          "div.wide",
          { "data-key": "checks" },
          choice(
            "If a wandering monster comes",
            "checks",
            [
              ["stop", "Stop the clock there"],
              ["", "Go on, and tell me"],
              ["safe", "None can: it is safe"],
            ],
            "stop",
            { required: false },
          ),
        ),
      h("div.row.wide", { "data-key": "go" }, submit("Let it pass")),
    ),
    form(
      "Set the time of day",
      ({ time, day }) =>
        runAndShow(lineOf("*time set", day && `day ${day}`, time, `at=${at}`), {}, "time"),
      field("Time of day", "time", { type: "time", required: true }),
      field("Day", "day", { type: "number", min: 1, placeholder: "today" }),
      h(
        "div.row.wide",
        {},
        h("button", {}, "Set the clock"),
        running && button("Put it away", putAway),
      ),
    ),
  );
}
