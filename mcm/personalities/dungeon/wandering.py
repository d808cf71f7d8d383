"""The secret check for wandering monsters. Nothing here may reach a player, or move their clock."""

import re
from typing import Annotated

from msgspec.structs import replace

from mcm.personalities.dungeon.data import CheckRow, WanderingData, WanderingRow
from mcm.personalities.dungeon.durations import DAY, MINUTE, in_words, read_duration
from mcm.personalities.dungeon.state import (
    CLOCK,
    SINCE_CHECK,
    WATCH,
    Clock,
    Watch,
    dungeon,
    in_fight,
)
from mcm.personalities.dungeon.wording import when
from mcm.personalities.fights import rules_of
from mcm.personalities.tables import draw_on, notes_in, table_named
from mcm.plugin import Argument, Refusal, Turn, fold, quoted, read_dice, roll_unseen

MOST_CHECKS = dungeon.limit("wandering-checks", 150, "checks for wandering monsters in one step")
LONGEST_REPORT = 20_000
"""Once a step's encounters have this many characters, its further ones are not drawn."""

_CHANCE = re.compile(r"([0-9]{1,3})(?:[ -]?(?:in|/|:)[ -]?d?([0-9]{1,3})|(%))?")
_IN = re.compile(r"(?:^| )([0-9]{1,3} ?-?in-? ?[0-9]{1,3})(?= |$)", re.IGNORECASE)
_EVERY = re.compile(r"(?:^| )every (.+)", re.IGNORECASE)
_DISTANCE = re.compile(r"(.*?) ?(feet|ft|['’]|yards|yds?|metres|meters|m)?", re.IGNORECASE)
_UNITS = {"y": "yards", "m": "metres"}
_WORDS = ("on", "off", "safe", "now")


def _chance(turn: Turn, word: str) -> tuple[int, int]:
    found = _CHANCE.fullmatch(word.lower())
    chance, die = (int(found[1]), 100 if found[3] else int(found[2] or 6)) if found else (0, 0)
    if not 0 <= chance <= die or die < 1:
        raise Refusal(f"{quoted(word)} is no chance. Write one like 1-in-6, 2/8 or 15%.")
    return chance, die


def _interval(turn: Turn, word: str) -> int:
    counted = f"1 {word}" if word.isalpha() else word
    seconds = read_duration(counted, rules_of(turn).round_seconds)
    if not MINUTE <= seconds <= 7 * DAY:
        raise Refusal("Checks come between a minute and a week apart, as in every=2t.")
    return seconds


def _distance(turn: Turn, word: str) -> tuple[str, str]:
    if word.lower() in ("none", "off"):
        return "", ""
    found = _DISTANCE.fullmatch(" ".join(word[:100].split()))
    assert found is not None
    dice = read_dice(turn, found[1])
    if dice.dice_count > 20 or dice.repeats > 1 or dice.comment or len(word) > 60:
        raise Refusal('A distance is one short roll, like distance=2d6*10 or "4d6*10 yards".')
    return dice.text, _UNITS.get((found[2] or "")[:1].lower(), "feet")


@dungeon.command(
    "*wander",
    "*wandering",
    example="*wander crypt chance=1-in-6 every=2t",
    usage="[TABLE|on|safe|off|now] [chance=1-in-6] [every=2t] [distance=2d6*10]",
    secret=True,
)
def wander(
    turn: Turn,
    *words: str,
    table: str | None = None,
    chance: Annotated[tuple[int, int], Argument(_chance)] | None = None,
    every: Annotated[int, Argument(_interval)] | None = None,
    distance: Annotated[tuple[str, str], Argument(_distance)] | None = None,
) -> None:
    """Check in secret for wandering monsters as *time passes, on the random table that you name.

    Unless you say otherwise, there is a 1 in 6 chance every 2 turns. *wander safe pauses the
    checks, and *wander on starts them again. *wander now makes one check at once, as for a noisy
    party. *wander off ends the checks and forgets their settings.
    """
    typed = " ".join(words)
    if not chance and (found := _IN.search(typed)):
        chance, typed = _chance(turn, found[1]), typed.replace(found[0], "", 1)
    if not every and (found := _EVERY.search(typed)):
        every, typed = _interval(turn, found[1]), typed[: found.start()]
    word = typed.strip()
    if word and fold(word) not in _WORDS:
        if table or " " in word:
            raise Refusal(
                f"I can't read {quoted(word)}. Write it like *wander crypt chance=2-in-6 every=3t."
            )
        table, word = word, "on"
    was = WATCH.get(turn)
    watch = was or Watch()
    if table:
        watch = replace(watch, table=table_named(turn, table).name)
    if chance:
        watch = replace(watch, chance=chance[0], die=chance[1])
    if every:
        watch = replace(watch, every=every)
    if distance:
        watch = replace(watch, distance=distance[0], unit=distance[1])
    if not (word or table or chance or every or distance):
        turn.reply_secret(rule_in_words(turn, was), rule_row(turn, was) if was else None)
    elif fold(word) == "now":
        clock = CLOCK.get(turn) or Clock()
        tell_of_checks(turn, watch, clock, _rolled(turn, watch, clock, [0], until_one=False))
    elif fold(word) == "off":
        forget_rule(turn)
        turn.tell_leaders(rule_in_words(turn, None), WanderingData(kind="wandering", checks=[]))
    else:
        set_rule(turn, replace(watch, safe=fold(word) == "safe") if word else watch)


def set_rule(turn: Turn, watch: Watch) -> None:
    was = WATCH.get(turn)
    WATCH.put(turn, "", watch)
    told = rule_in_words(turn, watch)
    is_new = watch.table and (was is None or was.table != watch.table)
    if is_new and table_named(turn, watch.table).access != "hidden":
        told += f" Players can roll on that table; *table hide {watch.table} stops that."
    turn.tell_leaders(told, WanderingData(kind="wandering", checks=[]))


def forget_rule(turn: Turn) -> None:
    WATCH.remove(turn)
    SINCE_CHECK.remove(turn)


def rule_in_words(turn: Turn, watch: Watch | None) -> str:
    if watch is None:
        return "There are no checks for wandering monsters. *wander TABLE starts them."
    on = f", on the table {watch.table}" if watch.table else ", with no table"
    rule = f"Wandering monsters: {watch.chance} in {watch.die} every {in_words(watch.every)}{on}."
    if watch.safe:
        return f"{rule} This place is safe, so there are no checks; *wander on resumes them."
    return f"{rule} The next check is in {in_words(_next_in(turn, watch))}."


def rule_row(turn: Turn, watch: Watch) -> WanderingRow:
    return WanderingRow(
        table=watch.table or None,
        chance=watch.chance,
        die=watch.die,
        every=watch.every,
        distance=watch.distance,
        safe=watch.safe,
        next_in_minutes=-(-_next_in(turn, watch) // MINUTE),
    )


def check_through(
    turn: Turn, watch: Watch, clock: Clock, seconds: int, *, stop: bool
) -> tuple[list[CheckRow], int]:
    """Make the checks of a step. Returns them and its length, which `stop` may cut short."""
    moments = range(_next_in(turn, watch), seconds + 1, watch.every)
    fix = "Take shorter steps, or add the word safe to make none."
    turn.check_limit(MOST_CHECKS, len(moments), fix)
    checks = _rolled(turn, watch, clock, list(moments), until_one=stop)
    if stop and checks and checks[-1]["encounter"]:
        seconds = moments[len(checks) - 1]
    SINCE_CHECK.put(turn, "", (seconds - moments.start) % watch.every)
    return checks, seconds


def check_during_a_rest(turn: Turn, seconds: int) -> None:
    """Its time has passed already."""
    watch, clock = WATCH.get(turn), CLOCK.get(turn) or Clock(seconds)
    if watch is None or watch.safe or in_fight(turn):
        return
    if seconds > turn.limit(MOST_CHECKS) * watch.every:
        text = "That rest is too long to check for wandering monsters, so no check was made."
        turn.tell_leaders(text, WanderingData(kind="wandering", checks=[]))
        return
    before = replace(clock, elapsed=clock.elapsed - seconds)
    if checks := check_through(turn, watch, before, seconds, stop=False)[0]:
        tell_of_checks(turn, watch, before, checks)


def tell_of_checks(turn: Turn, watch: Watch, clock: Clock, checks: list[CheckRow]) -> None:
    """`clock` is as it was before the step."""
    met = [each for each in checks if each["encounter"]]
    dice = ", ".join(str(each["die"]) for each in checks)
    verdict = "Wandering monsters!" if met else "No wandering monsters."
    lines = [f"{verdict} ({watch.chance} in {watch.die}, rolled {dice})"]
    for check in met:
        is_now = check["elapsed"] == (CLOCK.get(turn) or clock).elapsed
        moment = check["when"] = "now" if is_now else when(clock, check["elapsed"] - clock.elapsed)
        far = f", {check['distance']} {watch.unit} away" if "distance" in check else ""
        lines.append(f"{moment.capitalize()}{far}: {_what(watch, check)}")
    data = WanderingData(kind="wandering", checks=checks, chance=watch.chance, die=watch.die)
    turn.tell_leaders("\n".join(lines), data)


def _what(watch: Watch, check: CheckRow) -> str:
    if "result" in check:
        return f'"{check["result"]}"{notes_in(check["steps"])}'
    if watch.table:
        return f"not drawn, as the table {watch.table} is gone or this report is full."
    return "your choice. *wander TABLE names a table to roll on."


def _next_in(turn: Turn, watch: Watch) -> int:
    return watch.every - (SINCE_CHECK.get(turn) or 0) % watch.every


def _rolled(
    turn: Turn, watch: Watch, clock: Clock, moments: list[int], *, until_one: bool
) -> list[CheckRow]:
    checks, written = [], 0
    for after in moments:
        die = int(roll_unseen(turn, f"1d({watch.die})").total)
        check = CheckRow(elapsed=clock.elapsed + after, die=die, encounter=die <= watch.chance)
        checks.append(check)
        if not check["encounter"]:
            continue
        if watch.table and written < LONGEST_REPORT and (drawn := draw_on(turn, watch.table)):
            check["result"], check["steps"] = drawn
            written += len(drawn[0]) + 30 * len(drawn[1]) + 2 * len(notes_in(drawn[1]))
        if watch.distance:
            check["distance"] = int(roll_unseen(turn, watch.distance).total)
            check["unit"] = watch.unit
        if until_one:
            break
    return checks
