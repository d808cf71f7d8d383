// Exploring, as the log shows it.

/** @import {Message} from "../../core/message.js" */
/** @import {CheckRow, LightData, WanderingData} from "../../protocol.js" */
import { dotted, plain } from "../../core/words.js";
import { eventLine, secretCard, secretLabel, secretLine } from "../../log/line.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { withoutAdvice } from "../../ui/refusals.js";
import { dieShape } from "../rolls/dice.js";

const MOST_DICE = 12;

/** @param {Message<WanderingData>} event */
export function wanderingCard(event) {
  const { checks = [], chance, die = 6 } = event.data ?? {};
  if (!checks.length) return secretCard(event);
  const met = checks.filter(({ encounter }) => encounter);
  const rolled = checks.map((check) => check.die).join(", ");
  const dice = (checks.length > MOST_DICE ? met : checks).slice(0, MOST_DICE);
  return h(
    "div.line",
    { tabindex: -1 },
    h(
      `div.secret.wandering.${met.length ? "met" : ""}`,
      {},
      h(
        "div",
        {},
        h(
          "p.grow",
          {},
          secretLabel(),
          " ",
          h("b", {}, met.length ? "Wandering monsters!" : "No wandering monsters"),
          h(
            "small",
            {},
            dotted(`${chance} in ${die}`, checks.length > 1 && `${checks.length} checks`),
          ),
        ),
        h(
          "div.dice",
          { role: "img", "aria-label": `Rolled ${rolled}` },
          dice.map((check) => dieShape(die, String(check.die), check.encounter ? [] : ["quiet"])),
        ),
      ),
      met.map(encounter),
    ),
  );
}

/** @param {CheckRow} check */
function encounter({ result, when, distance, unit }) {
  return h(
    "p.encounter",
    {},
    h("b", {}, result ?? "Your choice"),
    " ",
    h("small", {}, dotted(when, distance !== undefined && `${distance} ${unit} away`)),
  );
}

/** A prompt has its button, for as long as that makes sense. @param {Message} event */
export function reminderCard({ type, text }) {
  return secretLine(withoutAdvice({ type, text }));
}

/** @param {Message<LightData>} event */
export function lightCard(event) {
  return eventLine(event, event.data?.dark ? "info.darkness" : "info", [
    icon("flame"),
    " ",
    plain(event.text),
  ]);
}
