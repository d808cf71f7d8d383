// The modifiers in force, and those that are over.

/** @import {FinishedRow, ModifierRow} from "../../protocol.js" */
import { counted, dotted, signed } from "../../core/words.js";
import { confirmLine, run } from "../../net/acts.js";
import { button, iconButton, toggle } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { inPlace } from "../../ui/in-place.js";
import { Refused } from "../../ui/refusals.js";
import { handOut } from "../awards/awarding.js";
import { changeOf, placeOf, rollsOf, titleOf } from "./words.js";

const ENDINGS = {
  removed: "Removed",
  replaced: "Resized",
  "ran out": "Ran out",
  gone: "Its bearer is gone",
};

/** @param {ModifierRow} modifier */
export function modifierRow(modifier) {
  const { id, target, tag, amount, direction, reason, rounds, on, item, action, resting } =
    modifier;
  const name = titleOf(modifier);
  /** @param {string} typed */
  const resize = (typed) => {
    if (!(direction ? /^\d+$/ : /^[-+−]?\d+$/).test(typed))
      throw new Refused(`Give a whole number${direction ? ", with no sign" : ""}.`);
    const size = direction ? `${direction} ${typed}` : /^\D/.test(typed) ? typed : `+${typed}`;
    return run(`*mod replaces=${id} ${size}`);
  };
  const remove = () =>
    confirmLine(
      `Remove ${name}`,
      "It moves to Finished, where you can unveil it. Its switch turns it off without ending it.",
      `*mod remove #${id}`,
    );
  return h(
    `li.secret.modifier.${on ? "" : "off"}.${resting ? "resting" : ""}`,
    { "data-key": [item ?? target, action, tag, reason].join(" ") },
    h(
      "div",
      {},
      icon(item ? "gem" : action ? "sword" : "veil"),
      h(
        "p.grow",
        {},
        h("b", {}, name),
        resting && h("span.label", {}, "Resting"),
        h("small", {}, dotted(placeOf(modifier), rounds && `${counted(rounds, "round")} left`)),
      ),
      resting &&
        item &&
        button("Give", () => handOut(item), { "aria-label": `Give ${item} to somebody` }),
    ),
    h(
      "div",
      {},
      h("span", {}, rollsOf(tag), direction && ` ${direction} by`),
      inPlace(`Size of ${name}`, direction ? Math.abs(amount) : signed(amount), resize, {
        disabled: !on,
      }),
      toggle(name, on, () => run(`*mod ${on ? "off" : "on"} #${id}`)),
      iconButton("close", `Remove ${name}`, remove),
    ),
  );
}

/** @param {FinishedRow} modifier */
export function finishedRow(modifier) {
  const { id, ended, touched, turned, unveiled } = modifier;
  const name = titleOf(modifier);
  const tally = touched
    ? `turned ${turned || "none"} of ${counted(touched, "roll")}`
    : "met no roll";
  const successor = ended === "replaced" ? " Players may then suspect the one in its place." : "";
  const unveil = () =>
    confirmLine(
      `Unveil ${name}`,
      `The whole room learns its reason, its size and the rolls that it turned, for good. Other modifiers stay secret.${successor}`,
      `*unveil #${id}`,
    );
  return h(
    "li.finished",
    { "data-key": id },
    h(
      "p.grow",
      {},
      h("b", {}, name),
      h("small", {}, dotted(changeOf(modifier), modifier.item ?? modifier.target)),
      h("small", {}, dotted(ENDINGS[ended], tally)),
    ),
    unveiled
      ? h("span.label", {}, icon("eye"), "Unveiled")
      : button([icon("eye"), "Unveil"], unveil, { "aria-label": `Unveil ${name}` }),
  );
}
