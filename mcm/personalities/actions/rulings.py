"""Damage and healing with no action behind them: a blow rolled by hand, a trap or a potion."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Annotated

from msgspec.structs import replace

from mcm.dice import SystemDice, roll
from mcm.personalities.actions.amounts import (
    Amount,
    added,
    amount_of,
    as_critical,
    check_size,
    is_known_type,
    one_roll,
    work_for,
)
from mcm.personalities.actions.deeds import Deed, check_someone_lives
from mcm.personalities.actions.finding import action_at
from mcm.personalities.actions.healing import mend
from mcm.personalities.actions.readying import LARGEST
from mcm.personalities.actions.stakes import Stake, befall
from mcm.personalities.actions.state import actions
from mcm.personalities.actions.wounding import deal, from_effects, save_in_words
from mcm.personalities.characters import TITLES, dice_of
from mcm.personalities.creatures import (
    DAMAGE_TYPES,
    Action,
    Damage,
    split_damage,
    with_labels,
    words_of,
)
from mcm.personalities.fights import (
    MONSTER,
    Fighter,
    creature_of,
    saves_of,
    split_who,
    subject,
    targets_in,
)
from mcm.personalities.fights.fighters import roller_named, which
from mcm.personalities.fights.naming import AnyMonster, FirstName, Who, monster_named, name_span
from mcm.plugin import Argument, Refusal, Text, Turn, fold, quoted, read_dice, whole_number

_NOBODY = Fighter(MONSTER, "")
_COMMENT = re.compile(r"\s#.*", re.DOTALL)
_BY = re.compile(r"(?<!\S)by=", re.IGNORECASE)
_OPTION = re.compile(
    r"""(?<!\S)(?: (save)\ ?=\ ?(?:["“„]([^"“”]*)["”“]|(\S+)) | (dc)\ ?[= ]\ ?(\S+)
    | (half|crit|critical|magical)(?:=(?:on|yes|true))? ),?(?!\S)""",
    re.IGNORECASE | re.VERBOSE,
)
_SPOKEN_SAVE = re.compile(rf"(?<!\S)({'|'.join([*TITLES, *TITLES.values()])}) save(?!\S| ?=)", re.I)
_OTHER_OPTION = re.compile(r"(?<!\S)([^\W\d]{2,})=")
_AMOUNT_FIRST = re.compile(
    rf"((?:(?:[^\w\s]|\d|d\d)\S* |(?:{'|'.join(DAMAGE_TYPES)}|damage) )+)(?:(?:to|on) )?", re.I
)
_LONGEST = 2000


def _as_typed(turn: Turn, words: str) -> str:
    return words


@dataclass
class Ruling:
    targets: list[Fighter]
    amount: Amount
    written: str
    """The dice as they were typed, with their labels."""
    action: Action | None
    options: dict[str, str]


@actions.command(
    "/damage", "/dmg", example="/damage goblin1 1d8+2", usage="TARGET DICE [who=NAME]", deed=True
)
def damage(turn: Turn, target: FirstName, dice: Text, *, who: Who | None = None) -> None:
    """Roll damage, veiled, and take it off the target's hit points.

    Any dice will do, with a type: 28/2, 1d6!, 2d6 fire, or a macro or an action of yours. `crit`
    doubles the dice. Another player's hit points are left to them.
    """
    later, typed = split_who(turn, f"{target} {dice}")
    if who and later:
        raise Refusal("who= is given twice.", argument="who")
    roller = roller_named(turn, who or later)
    _wound(turn, roller, _read(turn, roller, typed, whole_kinds=False))


@actions.command(
    "*damage",
    example="*damage alice 1d6",
    usage="TARGETS [by=MONSTER] DICE [save=STAT dc=N] [half]",
    secret=True,
    deed=True,
)
def monster_damage(
    turn: Turn,
    target: FirstName,
    dice: Annotated[str, Argument(_as_typed, "dice", rest=True)],
    *,
    by: AnyMonster | None = None,
    save: str | None = None,
    dc: str | None = None,
) -> None:
    """Roll damage once for a trap, a monster or a ruling. Players see the amount, but not the dice.

    With save=dex dc=15, each target that saves takes no damage, or half of it if you add `half`.
    Players don't see the DC.
    """
    early = f' save="{save}"' * bool(save) + f" dc={dc}" * bool(dc)
    before, *after = _BY.split(f"{target}{early} {dice}", 1)
    roller, targets = by or _NOBODY, before
    if after and by:
        raise Refusal("by= is given twice.", argument="by")
    if after:
        length = name_span(turn, after[0], "amount")
        roller, targets = monster_named(turn, after[0][:length]), before + after[0][length:]
    _wound(turn, roller, _read(turn, roller, targets))


@actions.command("/heal", example="/heal bob 2d4+2", usage="TARGET DICE [who=NAME]", deed=True)
def heal_by_hand(turn: Turn, target: Text) -> None:
    """Roll healing, veiled, and add it to anyone's hit points. With no target it is for you."""
    who, typed = split_who(turn, target)
    roller = roller_named(turn, who)
    ruling = _read(turn, roller, typed, whole_kinds=False, heals=True)
    if ruling.options:
        raise Refusal(f"Healing takes no {min(ruling.options)}. Leave it out.")
    check_someone_lives(turn, ruling.targets)
    deed = _deed(turn, roller, ruling.targets)
    turn.foresee(work_for(turn, ruling.amount, len(ruling.targets)))
    mend(deed, subject(turn, roller), ruling.amount, ruling.targets)
    deed.close()


def _deed(turn: Turn, roller: Fighter, targets: list[Fighter]) -> Deed:
    return Deed(turn, roller, unseen=roller.hidden or all(each.hidden for each in targets))


def _wound(turn: Turn, roller: Fighter, ruling: Ruling) -> None:
    deed, options, amount = _deed(turn, roller, ruling.targets), ruling.options, ruling.amount
    stake = _stake(turn, deed, options)
    names: list[str] = []
    if deed.rolls(amount) and not stake.save:
        ranged = bool(ruling.action and ruling.action.ranged)
        amount, names = from_effects(deed, amount, ruling.targets, ranged=ranged)
    amount = as_critical(turn, amount) if stake.critical else amount
    check_size(turn, amount)
    turn.foresee(work_for(turn, amount, len(ruling.targets)))
    parts = deal(
        deed,
        amount,
        ruling.targets,
        ruling.action,
        names,
        critical=stake.critical,
        written=ruling.written if amount == ruling.amount else "",
        terms=save_in_words(deed, stake.save, stake.dc, stake.half) or "to be halved" * stake.half,
    )
    befall(deed, ruling.targets, replace(stake, parts=parts), only_own=not turn.player.leader)
    deed.close()


def _stake(turn: Turn, deed: Deed, options: dict[str, str]) -> Stake:
    save = saves_of(turn).named(options["save"]) if "save" in options else ""
    dc = whole_number(options["dc"], 0, LARGEST) if "dc" in options else None
    if dc is not None and not save:
        raise Refusal("dc= needs the save that is rolled against it, as in save=dex dc=15.")
    if save and dc is None and saves_of(turn).needs_dc(save):
        raise Refusal(f"That save needs its DC, as in save={save} dc=15.")
    return Stake(
        save=save,
        dc=dc,
        secret_dc=deed.is_guarded,
        half="half" in options,
        critical="crit" in options,
        magical="magical" in options,
    )


def _read(
    turn: Turn, roller: Fighter, typed: str, *, whole_kinds: bool = True, heals: bool = False
) -> Ruling:
    if len(typed) > _LONGEST:
        raise Refusal(f"This command takes {_LONGEST:,} characters.", "too_large")
    options: dict[str, str] = {}

    def take(found: re.Match[str]) -> str:
        name = (found[1] or found[4] or found[6]).lower().replace("critical", "crit")
        if name in options:
            raise Refusal(f"{name} is given twice.")
        options[name] = found[2] or (found[3] or found[5] or "").rstrip(",")
        return ""

    spoken = _SPOKEN_SAVE.sub(r"save=\1", _COMMENT.sub("", typed))
    text = " ".join(_OPTION.sub(take, spoken).split()).rstrip(",")
    if other := _OTHER_OPTION.search(text):
        raise Refusal(f"There is no option {quoted(other[1])} here.")
    text = _with_targets_first(turn, text)
    targets, dice = targets_in(turn, text, then="amount")
    if not targets and not heals:
        raise Refusal("Name the target first, and then the dice.", argument="target")
    if not dice:
        raise Refusal("DICE is missing.", argument="dice")
    name = text.removesuffix(dice).strip()
    # A player who means one goblin must not wound them all by leaving out its number.
    kinds = {fold(each.monster.kind) if each.monster else "" for each in targets}
    if not whole_kinds and len(targets) > 1 and kinds == {fold(name.strip('"“”„'))}:
        raise which(turn, name, targets)
    amount, written, action = _amount(turn, roller, dice, heals)
    check_size(turn, amount)
    return Ruling(targets or [roller], amount, written, action, options)


def _with_targets_first(turn: Turn, text: str) -> str:
    """`2d6 fire to goblin1` as `goblin1 2d6 fire`. Words that name nobody stay a comment."""
    amount = _AMOUNT_FIRST.match(text)
    if amount is None:
        return text
    names = text[amount.end() :]
    targets, rest = targets_in(turn, names, optional=True) if names else ([], "")
    return f"{names} {amount[1]}".strip() if targets and not rest else text


def _amount(
    turn: Turn, roller: Fighter, typed: str, heals: bool
) -> tuple[Amount, str, Action | None]:
    creature, notation = creature_of(turn, roller), with_labels(typed)
    try:
        dice = dice_of(turn, creature, notation) if roller.name else read_dice(turn, notation)
    except Refusal:
        words = words_of(typed)
        found = action_at(creature.actions, words)
        if found is None or found[1] < len(words):
            _refuse_a_near_type(typed.rpartition(" ")[2] if " " in typed and not heals else "")
            raise
        action = found[0]
        parts = [Damage(action.heal)] * bool(action.heal) if heals else action.damage
        if not parts:
            raise Refusal(f"{action.name} has no {'healing' if heals else 'damage'}.") from None
        return amount_of(turn, creature, parts), "", None if heals else action
    if not heals:  # A potion is no poison.
        _refuse_a_near_type(dice.comment)
    if not dice.dice_count and roll(dice, SystemDice()).total < 0:
        other = "/damage wounds" if heals else "/heal heals"
        raise Refusal(f"{quoted(typed)} is below 0. Leave the sign out; {other}.", argument="dice")
    parts = split_damage(one_roll(dice).text)
    typed_parts = tuple(each for each in parts if is_known_type(each.type))
    amount = added(typed_parts, [each for each in parts if each not in typed_parts])
    return amount, dice.text if len(parts) > 1 or notation == typed else "", None


def _refuse_a_near_type(word: str) -> None:
    """As a comment, it would slip past a defence."""
    if near := word and get_close_matches(word.lower()[:20], DAMAGE_TYPES, 1, 0.75):
        raise Refusal(
            f"{quoted(word)} is not read as a type of damage. Did you mean {near[0]}? "
            "If it is only a comment, put # before it."
        )
