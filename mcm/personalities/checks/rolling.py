"""Rolls a stat against a difficulty."""

import re
from dataclasses import dataclass
from typing import Annotated

from mcm import dice as notation
from mcm.dice import Expression, Result
from mcm.personalities.characters import (
    LARGEST_EXTRA,
    TITLES,
    Character,
    as_id,
    controlled,
    number_of,
    why_no_number,
)
from mcm.personalities.checks.data import CheckData
from mcm.personalities.checks.hidden import roller_of, tags_for
from mcm.personalities.checks.numbers import help_with, value_of, would_add_modifier
from mcm.personalities.checks.settings import (
    DICE,
    DICE_THAT_WORK,
    FAILURE,
    LINE,
    NO_DICE,
    SUCCESS,
    checks,
    name_of,
    plain_dice,
)
from mcm.personalities.checks.templates import filled, variables_in
from mcm.personalities.creatures import VITALS
from mcm.plugin import (
    Argument,
    Line,
    Refusal,
    Sight,
    Turn,
    between,
    draw_veiled,
    quoted,
    read_dice,
    roll_open,
    roll_veiled,
    suggest,
)

_BEFORE_ADVANTAGE = re.compile(r"(?= (?:adv|dis)$)|$")
_WITH_AN_EDGE = {"adv": "2d20kh1", "dis": "2d20kl1"}
_TELLING = ("check_value", "check_total", "check_roll")

Number = Annotated[int, between(-LARGEST_EXTRA, LARGEST_EXTRA)]


@dataclass(frozen=True)
class Check:
    stat: str
    dc: int
    dice: Expression | str = ""
    """An Expression if the player picked them; else notation, NO_DICE, or "" for the room's."""
    bonus: int = 0
    sight: Sight = Sight.ROOM
    shows_die: bool = False
    """Makes it an open roll, whatever the room's line is."""


@dataclass(frozen=True)
class Checked:
    success: bool
    variables: dict[str, str]
    """Only what the roller's own line could say; so `check_roll` only after an open roll."""
    private: bool = False
    """It was kept from the room, as it tells of hit points or armour class."""


def roll_check(turn: Turn, check: Check, character: Character | None) -> Checked:
    """Roll and announce. A missing stat counts as 0."""
    value = (value_of(turn, character, check.stat) if character else None) or 0
    sight, is_theirs = _sight_for(turn, check, character)
    helps = help_with(turn, character, check.stat)
    known = value + check.bonus
    dice = check.dice or DICE.get(turn)
    written = dice if isinstance(dice, str) else dice.text
    reasons = ""
    if helps.edge and written in ("d20", "1d20"):
        dice = written = _WITH_AN_EDGE[helps.edge]
        reasons = f" ({helps.reasons})" * bool(helps.reasons)
    template = LINE.get(turn)
    roller = turn.player.name + (f" ({character.name})" if character else "")
    is_open = check.shows_die or "check_roll" in variables_in(template)

    def variables(total: int) -> dict[str, str]:
        return {
            "check_stat": name_of(turn, check.stat),
            "check_value": str(value),
            "check_bonus": str(check.bonus),
            "check_total": str(total),
            "check_dc": str(check.dc),
            "check_result": (SUCCESS if total >= check.dc else FAILURE).get(turn),
        } | ({"check_roll": str(total - known)} if is_open else {})

    def line(total: int, how: str) -> Line:
        data = CheckData(
            kind="check", stat=check.stat, total=total, dc=check.dc, success=total >= check.dc
        )
        text = f"{roller}, {how} {filled(template, variables(total))}"
        return Line(text, data)

    def open_line(result: Result) -> Line:
        return line(int(result.total), f"{notation.describe(result)}:")

    if is_open and written != NO_DICE:
        added = f"{value:+}" + f"{check.bonus:+}" * bool(check.bonus)
        added += "".join(f"+({each.text})" for _, each in helps.bonuses)
        summed = notation.parse(_BEFORE_ADVANTAGE.sub(added, written, count=1))
        total = int(roll_open(turn, summed, announce=open_line, sight=sight).total)
    else:
        beside = [each for _, each in helps.bonuses]
        draw = draw_veiled(turn, "0" if written == NO_DICE else dice, beside, sight)
        how = "no dice" if written == NO_DICE else written + reasons
        how += f", bonus {check.bonus:+}" * bool(check.bonus)
        for (name, each), amount in zip(helps.bonuses, draw.beside, strict=True):
            how += f", {each.text} {name}" + f" = {amount}" * bool(each.dice_count)
        total = roll_veiled(
            turn,
            draw,
            plus=known + sum(draw.beside),
            tags=tags_for(turn, check.stat, character),
            announce=lambda total: line(total, f"{how}:"),
            roller=roller_of(turn, character),
            showable=not (character and character.secret),
        ).value
    told = {k: v for k, v in variables(total).items() if is_theirs or k not in _TELLING}
    is_private = character is not None and as_id(check.stat) in VITALS
    return Checked(total >= check.dc, told, is_private)


def _sight_for(turn: Turn, check: Check, character: Character | None) -> tuple[Sight, bool]:
    """Who sees it, and whether the roller may know its numbers."""
    if character is None or not (character.secret or as_id(check.stat) in VITALS):
        return check.sight, True
    if character.secret or not (turn.player.leader or character.owner == turn.player_id):
        return Sight.TRACELESS, False
    return (Sight.QUIET if check.sight is Sight.ROOM else check.sight), True


def _picked_dice(turn: Turn, typed: str) -> Expression | str:
    if typed.lower() == NO_DICE:
        return NO_DICE
    try:
        dice = read_dice(turn, typed)
    except Refusal as refusal:
        raise Refusal(f"{refusal.text}\n{DICE_THAT_WORK}") from None
    return plain_dice(dice)


@checks.command(
    "/check",
    example="/check cha 10",
    usage="STAT DC [who=NAME] [dice=EXPR|none] [bonus=N] [quiet=1]",
)
def check_command(
    turn: Turn,
    stat: str,
    dc: Number,
    plus: Annotated[int, between(-LARGEST_EXTRA, LARGEST_EXTRA, signed=True)] = 0,
    *,
    who: str | None = None,
    dice: Annotated[Expression | str, Argument(_picked_dice, "dice")] = "",
    bonus: Number = 0,
    quiet: bool = False,
) -> None:
    """Test a stat: it succeeds when stat + dice + bonus is at least the difficulty.

    Only leaders see the die. who= names another character of yours, or anyone's if you are a
    leader. dice=none rolls nothing and just compares the stat. quiet=1 keeps the line from the
    other players. A number with a sign, such as -2, is a bonus too.
    """
    character = controlled(turn, who)
    sight = Sight.QUIET if quiet else Sight.ROOM
    stat = _stat_meant(turn, character, stat)
    if value_of(turn, character, stat) is None:
        why = why_no_number(turn, character, f"{stat}_mod")
        raise Refusal(f"This room's checks add the modifier. {why} Or *set checks.adds score.")
    roll_check(turn, Check(stat, dc, dice, bonus + plus, sight), character)
    if would_add_modifier(turn, character, stat):
        turn.reply("That added the score. *set checks.adds modifier makes it the modifier.")


def _stat_meant(turn: Turn, character: Character, word: str) -> str:
    """By its id, its English name or the room's name for it."""
    wanted = as_id(word.removeprefix("@"))
    names = {as_id(name_of(turn, stat)): stat for stat in (*TITLES, *character.stats)}
    for stat in (wanted, names.get(wanted, "")):
        if number_of(turn, character, stat) is not None:
            return stat
    known = f" These work: {', '.join(character.stats)}." * bool(character.stats)
    raise Refusal(
        f"{character.name} has no stat {quoted(word)}.{suggest(word, character.stats)}{known} "
        f"/char edit {character.name} {wanted[:32]}=N adds it."
    )
