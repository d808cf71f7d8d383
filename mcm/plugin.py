"""The public interface for personalities. docs/building/personalities.md explains each name."""

from mcm.core.dispatch import read_command, run_command, spelled
from mcm.core.dry_run import rehearse
from mcm.core.engine.acting import acting_as
from mcm.core.engine.arguments import Argument, Body, Name, Text, between, has_sign, whole_number
from mcm.core.engine.hooks import (
    BEFORE_COMMAND,
    COMPLETIONS,
    DICE_HINTS,
    DICE_NAMES,
    DOCUMENTS,
    FORGOTTEN,
    GAMES,
    HELP_LINES,
    HIDDEN,
    NAME_HINTS,
    NAMED,
    ODDS,
    PANELS,
    PLAYED_BY,
    REMINDERS,
    ROOM_GAMES,
    SAID,
    SECRET_NAMES,
    TAGS,
    THROWS,
    WHISPERED,
    WHISPERED_TO,
    Derived,
    Document,
    Due,
    Game,
    Panel,
    Tag,
    Throw,
    games_of,
)
from mcm.core.engine.layouts import Layout, Making, Stat, Track
from mcm.core.engine.panels import PerMember, for_member
from mcm.core.engine.personality import Hook, Personality, on_or_off
from mcm.core.engine.remembering import Outline, remembered
from mcm.core.engine.scenes import (
    bring_up,
    check_present,
    everywhere,
    is_brought_up,
    is_present,
    meant_elsewhere,
    openly,
    scenes,
)
from mcm.core.engine.turn import Sight, Turn
from mcm.core.model.declarations import event_data, panel_data, reply_data, secret_data
from mcm.core.model.errors import Refusal, suggest
from mcm.core.model.events import Data, Facts, Line, Part
from mcm.core.model.members import Member
from mcm.core.model.names import checked_name, fold
from mcm.core.model.spelling import normalized
from mcm.core.model.state import Parts
from mcm.core.model.stored_files import FILES
from mcm.core.model.text import clean, quoted
from mcm.core.model.threads import Thread
from mcm.core.rolls.data import KeptSecret, RollData, Shown
from mcm.core.rolls.draws import Draw, draw_veiled, draw_work
from mcm.core.rolls.open import Dice, read_dice, read_rolls, roll_open, roll_unseen, tell_roll
from mcm.core.rolls.ranked import Ranked, roll_ranked, warn_of_ranked_tells, weigh
from mcm.core.rolls.shuffles import RESEALED, Shuffle, roll_shuffle
from mcm.core.rolls.touches import TOUCHED, Touch, TracedPart
from mcm.core.rolls.veil import RECORD, Outcome, roll_traceless, roll_veiled, warn_of_tells
from mcm.core.social.chat import VOICE, say
from mcm.core.social.mentions import holds_name
from mcm.core.social.settings import GAME, game_named
from mcm.core.social.thread_access import ThreadName
from mcm.core.undo.command import UNDONE

__all__ = [
    "BEFORE_COMMAND",
    "COMPLETIONS",
    "DICE_HINTS",
    "DICE_NAMES",
    "DOCUMENTS",
    "FILES",
    "FORGOTTEN",
    "GAME",
    "GAMES",
    "HELP_LINES",
    "HIDDEN",
    "NAMED",
    "NAME_HINTS",
    "ODDS",
    "PANELS",
    "PLAYED_BY",
    "RECORD",
    "REMINDERS",
    "RESEALED",
    "ROOM_GAMES",
    "SAID",
    "SECRET_NAMES",
    "TAGS",
    "THROWS",
    "TOUCHED",
    "UNDONE",
    "VOICE",
    "WHISPERED",
    "WHISPERED_TO",
    "Argument",
    "Body",
    "Data",
    "Derived",
    "Dice",
    "Document",
    "Draw",
    "Due",
    "Facts",
    "Game",
    "Hook",
    "KeptSecret",
    "Layout",
    "Line",
    "Making",
    "Member",
    "Name",
    "Outcome",
    "Outline",
    "Panel",
    "Part",
    "Parts",
    "PerMember",
    "Personality",
    "Ranked",
    "Refusal",
    "RollData",
    "Shown",
    "Shuffle",
    "Sight",
    "Stat",
    "Tag",
    "Text",
    "Thread",
    "ThreadName",
    "Throw",
    "Touch",
    "TracedPart",
    "Track",
    "Turn",
    "acting_as",
    "between",
    "bring_up",
    "check_present",
    "checked_name",
    "clean",
    "draw_veiled",
    "draw_work",
    "event_data",
    "everywhere",
    "fold",
    "for_member",
    "game_named",
    "games_of",
    "has_sign",
    "holds_name",
    "is_brought_up",
    "is_present",
    "meant_elsewhere",
    "normalized",
    "on_or_off",
    "openly",
    "panel_data",
    "quoted",
    "read_command",
    "read_dice",
    "read_rolls",
    "rehearse",
    "remembered",
    "reply_data",
    "roll_open",
    "roll_ranked",
    "roll_shuffle",
    "roll_traceless",
    "roll_unseen",
    "roll_veiled",
    "run_command",
    "say",
    "scenes",
    "secret_data",
    "spelled",
    "suggest",
    "tell_roll",
    "warn_of_ranked_tells",
    "warn_of_tells",
    "weigh",
    "whole_number",
]
