// The fifth edition's part of a sheet: saves and skills, which the server works out.

/** @import {SheetNumber, SheetRules} from "../../core/registry.js" */
/** @import {DerivedRow} from "../../protocol.js" */
import { asBonus } from "../../core/words.js";

const SCORES = ["str", "dex", "con", "int", "wis", "cha"];
const WORKED_OUT = "Leave one empty and it follows the scores.";

/** @type {SheetRules} */
export const sheetRules = {
  scores: SCORES,
  scoreRoll: "/ability",
  usualStats: ["level", "xp", "gold", "speed", "hit_die", "spell_dc", "spell_attack"],
  casts: true,
  groups({ derived = [] }) {
    /** @param {string} wanted */
    const numbers = (wanted) => derived.filter(({ group }) => group === wanted).map(numberOf);
    const help = `Where you are proficient, give the whole bonus. ${WORKED_OUT}`;
    return [
      {
        title: "",
        help: "Proficiency follows the level and initiative follows DEX, unless you give your own.",
        numbers: numbers("Bonuses").map((each) =>
          each.id === "init" ? { ...each, roll: "/ri" } : each,
        ),
      },
      {
        title: "Saves",
        help,
        numbers: SCORES.flatMap((score) =>
          derived
            .filter(({ id }) => id === `${score}_save`)
            .map((row) => ({
              ...numberOf(row),
              label: score.toUpperCase(),
              unsaid: " save",
              roll: `/save ${score}`,
            })),
        ),
      },
      {
        title: "Skills",
        help,
        numbers: numbers("Skills").map((each) => ({ ...each, roll: `/skill ${each.id}` })),
      },
    ];
  },
  rests: [
    {
      length: "short",
      label: "Short rest",
      help: "Each hit die that you spend heals.",
      count: "dice",
    },
    {
      length: "long",
      label: "Long rest",
      help: "Hit points, spell slots and half the hit dice return.",
    },
  ],
};

/** @param {DerivedRow} row @returns {SheetNumber} */
function numberOf({ id, label, value }) {
  return { id, label, shown: asBonus(value) };
}
