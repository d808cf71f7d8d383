// Every feature of the page. Where two have something to say at once, the earlier goes first.

import account from "./account/index.js";
import actions from "./actions/index.js";
import awards from "./awards/index.js";
import bestiary from "./bestiary/index.js";
import cards from "./cards/index.js";
import characters from "./characters/index.js";
import chat from "./chat/index.js";
import clocks from "./clocks/index.js";
import counters from "./counters/index.js";
import dnd from "./dnd/index.js";
import dnd5e from "./dnd5e/index.js";
import dungeon from "./dungeon/index.js";
import fairness from "./fairness/index.js";
import fight from "./fight/index.js";
import games from "./games/index.js";
import handouts from "./handouts/index.js";
import help from "./help/index.js";
import items from "./items/index.js";
import macros from "./macros/index.js";
import maps from "./maps/index.js";
import members from "./members/index.js";
import modifiers from "./modifiers/index.js";
import monsters from "./monsters/index.js";
import more from "./more/index.js";
import notices from "./notices/index.js";
import requests from "./requests/index.js";
import rolls from "./rolls/index.js";
import rooms from "./rooms/index.js";
import runequest from "./runequest/index.js";
import scenarios from "./scenarios/index.js";
import screen from "./screen/index.js";
import search from "./search/index.js";
import settings from "./settings/index.js";
import spells from "./spells/index.js";
import tables from "./tables/index.js";
import threads from "./threads/index.js";
import tnt from "./tnt/index.js";
import transcripts from "./transcripts/index.js";
import undo from "./undo/index.js";
import vitals from "./vitals/index.js";
import waiting from "./waiting/index.js";
import welcome from "./welcome/index.js";

export default [
  account,
  rooms,
  notices,
  waiting,
  search,
  help,
  welcome,
  more,
  chat,
  rolls,
  members,
  fight,
  actions,
  requests,
  scenarios,
  characters,
  counters,
  items,
  spells,
  vitals,
  macros,
  screen,
  modifiers,
  monsters,
  bestiary,
  undo,
  awards,
  dungeon,
  cards,
  clocks,
  tables,
  handouts,
  maps,
  settings,
  transcripts,
  fairness,
  games,
  dnd,
  dnd5e,
  runequest,
  threads,
  tnt,
];
