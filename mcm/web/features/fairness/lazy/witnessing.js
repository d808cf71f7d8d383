// Holds an export to what this browser saw, which the server can't rewrite.

/** @import {Memory, SeenHash} from "../memory.js" */
/** @import {Run} from "./decks.js" */
/** @import {Logged} from "./reading.js" */
/** @import {Fault, Key, Report} from "./verifying.js" */
import { counted, dayAndTime } from "../../../core/words.js";
import { isCardMove, printOf } from "../prints.js";

/**
 * @typedef {{key: Key, seen?: SeenHash, early: number, foreseen: number}} Vouched `early` counts
 *   its rolls from before the hash was seen, and `foreseen` the later ones that matched.
 * @typedef {object} Testimony
 * @property {Fault[]} faults
 * @property {Vouched[]} keys Those that have rolled.
 * @property {Set<Run>} foreseenRuns The decks whose every hash was seen as it was announced.
 * @property {number} recognised How many rolls read as they did when they were seen.
 */

/** @param {Logged[]} events @param {Report} report @param {Memory} memory
 * @param {number} until What was seen after this event is not expected in the export.
 * @returns {Generator<number, Testimony>} */
export function* testify(events, report, { hashes, rolls }, until) {
  const keys = [...report.keys.values()];
  /** @param {Run} run @returns {string[]} */
  const hashesOf = ({ moves }) => moves.flatMap(({ data }) => data.hash ?? []);
  const announced = new Set([...keys.map(({ hash }) => hash), ...report.runs.flatMap(hashesOf)]);
  /** @type {Fault[]} */
  const faults = [];
  const lost = Object.entries(hashes).filter(
    ([hash, { id }]) => id <= until && !announced.has(hash),
  );
  if (lost.length) {
    const [hash, { time }] = lost[0];
    const what = lost.length === 1 ? "a seal" : `${lost.length} seals`;
    const since = `${lost.length === 1 ? "It" : "The first"} began ${hash.slice(0, 8)}`;
    const why = `This browser saw ${what} that the log no longer has.`;
    faults.push({ why: `${why} ${since}, and was seen on ${dayAndTime.format(time)}.` });
  }
  const expected = Object.values(rolls).filter(({ id }) => id <= until);
  const unmet = new Map(expected.map(({ id, print }) => [id, print]));
  let recognised = 0;
  for (const event of events) {
    const print = unmet.get(event.id);
    if (!print) continue;
    unmet.delete(event.id);
    const thing = isCardMove(event) ? "move" : "roll";
    if (print !== printOf(event))
      faults.push({ why: `It is not the ${thing} that this browser saw.`, event });
    else if (thing === "roll") recognised++;
    yield 1;
  }
  if (unmet.size)
    faults.push({ why: `The log lacks ${counted(unmet.size, "roll")} that this browser saw.` });
  const used = keys.filter((key) => key.rolls.size);
  const vouched = used.map((key) => vouchedFor(key, hashes[key.hash]));
  const foreseen = report.runs.filter((run) => hashesOf(run).every((hash) => hashes[hash]));
  return { faults, keys: vouched, foreseenRuns: new Set(foreseen), recognised };
}

/** @param {Key} key @param {SeenHash} [seen] @returns {Vouched} */
function vouchedFor(key, seen) {
  /** @param {number} n */
  const cameAfter = (n) => seen && n > seen.made && (key.rolls.get(n)?.id ?? 0) > seen.id;
  const early = [...key.rolls.keys()].filter((n) => !cameAfter(n)).length;
  return { key, seen, early, foreseen: key.matched.filter(cameAfter).length };
}
