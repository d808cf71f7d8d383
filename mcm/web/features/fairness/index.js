// Fair dice: the seals in the log, checking the rolls against them, unsealing, and everyone's luck.

/** @import {Feature} from "../../core/registry.js" */
import { extra } from "../more/shown.js";
import { liftedCard, sealCard, unsealCard } from "./cards.js";
import { forLeaders, forPlayers } from "./controls.js";
import { startRemembering } from "./memory.js";

/** @type {Feature} */
export default {
  cards: { "info/seal": sealCard, "info/unseal": unsealCard, "info/lifted": liftedCard },
  parts: [
    { slot: "table", order: 80, draw: extra(forPlayers) },
    { slot: "screen", order: 75, draw: extra(forLeaders) },
  ],
  starts: [startRemembering],
};
