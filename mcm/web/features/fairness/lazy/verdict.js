// What was found, in words for a player.

/** @import {Run} from "./decks.js" */
/** @import {Fault, Report} from "./verifying.js" */
/** @import {Testimony, Vouched} from "./witnessing.js" */
import { counted, dayAndTime, plain } from "../../../core/words.js";
import { fold, note } from "../../../ui/controls.js";
import { h } from "../../../ui/dom.js";
import { shift, shiftedIn } from "./shifts.js";

const MOST_LISTED = 50;
const LONGEST_LINE = 300;

/** @param {Report} report @param {Testimony} testimony */
export function verdict(report, testimony) {
  const faults = merged([...testimony.faults, ...report.faults]);
  const used = report.runs.filter(({ moves, standing }) => moves[1] || standing !== "sealed");
  const [tone, title, words] = faults.length ? changed() : unchanged(report, testimony);
  const shifted = faults.length ? [] : shiftedIn(report);
  const moved = ` The GM's hidden modifiers applied to ${counted(shifted.length, "roll")}.`;
  return [
    h(
      `div.verdict.${tone}`,
      { tabindex: -1 },
      h("h3", {}, title),
      h("p", {}, words, shifted.length > 0 && moved),
    ),
    shifted.length > 0 &&
      fold(
        shifted.length > MOST_LISTED ? `The latest ${MOST_LISTED} of those` : "What was hidden",
        false,
        h("ul.findings", {}, shifted.slice(0, MOST_LISTED).map(shift)),
      ),
    faults.length > 0 && h("ul.findings", {}, faults.slice(0, MOST_LISTED).map(finding)),
    faults.length > MOST_LISTED && note(`And ${faults.length - MOST_LISTED} more.`),
    h(
      "ul.caveats",
      {},
      caveats(report, testimony, !faults.length).map((each) => h("li", {}, each)),
    ),
    used.length > 0 &&
      h(
        "ul.caveats",
        { "aria-label": "Decks" },
        used.slice(-MOST_LISTED).map((run) => h("li", {}, ofDeck(run, testimony))),
      ),
    testimony.keys.length > 0 &&
      fold("The seals", false, h("ul.seals", {}, testimony.keys.map(seal))),
  ];
}

function changed() {
  const advice = "Show this to your GM and to whoever runs the server.";
  return [
    "bad",
    "The record was changed",
    `It does not match the dice as they were sealed. ${advice}`,
  ];
}

/** @param {Report} report @param {Testimony} testimony */
function unchanged({ counts, runs }, testimony) {
  const matched = counts.open + counts.veiled;
  const left = counts.sealed + counts.own_dice;
  const dealt = runs.filter(({ standing }) => standing === "matched");
  if (!matched && dealt.length) {
    const isForeseen = dealt.every((run) => testimony.foreseenRuns.has(run));
    const words = "In the decks that are unsealed, each card came in the order that was sealed.";
    return [isForeseen ? "good" : "open", "No card was stacked", words];
  }
  if (!matched) {
    const why = counts.sealed
      ? "The dice are still sealed."
      : "No roll here is of a kind to check.";
    return ["open", "Nothing can be checked yet", why];
  }
  const rolls = counted(matched, left || counts.unsealed ? "checked roll" : "roll");
  const [all, were] = matched === 1 ? [`The ${rolls.slice(2)}`, "was"] : [`All ${rolls}`, "were"];
  if (foreseenIn(testimony) < matched) {
    const words = "Nothing is amiss, but this browser was not there for all of it.";
    return ["open", `${all} ${matched === 1 ? "matches" : "match"} the seals`, words];
  }
  const words = "The dice were fixed before they were rolled, and fell just as the log says.";
  return [left ? "open" : "good", `${all} ${were} fair`, words];
}

/** @param {Testimony} testimony */
function foreseenIn({ keys }) {
  return keys.reduce((sum, { foreseen }) => sum + foreseen, 0);
}

/** What the verdict rests on, and what it leaves out.
 * @param {Report} report @param {Testimony} testimony @param {boolean} isSound */
function caveats({ counts, keys }, testimony, isSound) {
  const foreseen = foreseenIn(testimony);
  const byWord = counts.open + counts.veiled - foreseen;
  /** @param {string} kind */
  const sealed = (kind) =>
    [...keys.values()].reduce(
      (sum, key) => sum + (key.kind === kind && !key.secret ? key.rolls.size : 0),
      0,
    );
  /** @type {[number | false, string, string?][]} */
  const lines = [
    [isSound && foreseen, "This browser saw the seal beforehand for #."],
    [isSound && byWord, "For #, you have only the server's word that the seal came first."],
    [sealed("open"), "Still sealed: #. Ask your GM to press “Unseal the open dice”.", "open roll"],
    [
      sealed("veiled"),
      "Still sealed: #. Ask your GM to press “Lift the veil”. That shows the hidden modifiers, " +
        "so it may have to wait until the story is over.",
      "veiled roll",
    ],
    [counts.own_dice, "Not checked: # with a plug-in's own dice, which this page can't roll."],
    [counts.unsealed, "Not checked: # made without a seal, as tables and secret rolls are."],
    [
      counts.by_word,
      "For #, the die is right, but the outcome rests on numbers that the log lacks, " +
        "such as a monster's armour class.",
      "veiled roll",
    ],
    [isSound && testimony.recognised, "This browser remembers #, and found no change."],
  ];
  return lines.flatMap(([count, words, thing = "roll"]) =>
    count ? [words.replace("#", counted(count, thing))] : [],
  );
}

/** @param {Run} run @param {Testimony} testimony */
function ofDeck(run, { foreseenRuns }) {
  const sight = foreseenRuns.has(run)
    ? "This browser saw each seal beforehand."
    : "You have only the server's word that its seals came first.";
  const words = {
    matched: `No card was stacked. ${sight}`,
    sealed: "Still sealed. Your GM can press “Unseal” once its hands are no secret.",
    partial: "Not checked, as some of it is in a private thread that you were not in.",
    faulty: "It does not match its seals.",
  };
  return `Deck ${run.deck}, ${counted(run.moves.length, "move")}: ${words[run.standing ?? "faulty"]}`;
}

/** With each line named once. @param {Fault[]} faults */
function merged(faults) {
  /** @type {Map<unknown, Fault>} */
  const found = new Map();
  for (const fault of faults) {
    const earlier = found.get(fault.event ?? fault)?.why;
    found.set(fault.event ?? fault, {
      ...fault,
      why: earlier ? `${earlier} ${fault.why}` : fault.why,
    });
  }
  return [...found.values()];
}

/** @param {Fault} fault */
function finding({ why, event, after }) {
  const line = event ?? after;
  const time = new Date(line?.time ?? NaN);
  return h(
    "li",
    {},
    line && h("small", {}, after && "After this line ", !isNaN(+time) && dayAndTime.format(time)),
    line && h("blockquote", {}, cut(plain(line.text).split("\n")[0])),
    h("p", {}, cut(why)),
  );
}

/** @param {Vouched} vouched */
function seal({ key, seen, early }) {
  const when = early
    ? `after ${early} of them, for which you have the server's word`
    : "beforehand";
  const sight = seen
    ? `This browser saw it on ${dayAndTime.format(seen.time)}, ${when}.`
    : "This browser never saw it: you have only the server's word.";
  const title = `${counted(key.rolls.size, `${key.kind} roll`)}, ${key.secret ? "unsealed" : "still sealed"}`;
  return h("li", {}, h("strong", {}, title), h("p", {}, sight), h("code", {}, key.hash));
}

/** @param {string} words */
function cut(words) {
  return words.length > LONGEST_LINE ? `${words.slice(0, LONGEST_LINE)}…` : words;
}
