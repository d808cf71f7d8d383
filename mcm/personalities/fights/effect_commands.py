"""The commands that put effects on and take them off."""

import re

from mcm.personalities.fights.afflicting import put_effect
from mcm.personalities.fights.aiding import can_act
from mcm.personalities.fights.concentration import concentrate
from mcm.personalities.fights.creatures import creature_of
from mcm.personalities.fights.effect_reading import effect_from, effect_words
from mcm.personalities.fights.effects import (
    Borne,
    end_effects,
    is_leaders,
    stop_concentrating,
    tell_of_effect,
)
from mcm.personalities.fights.fighters import (
    Fighter,
    all_called,
    called,
    may_act_for,
    roller_named,
)
from mcm.personalities.fights.life import Life, life_of
from mcm.personalities.fights.life_data import ConcentrationData
from mcm.personalities.fights.naming import FirstName, split_who
from mcm.personalities.fights.rules import rules_of
from mcm.personalities.fights.state import fights
from mcm.personalities.fights.targets import all_targets, each_once, targets_in
from mcm.plugin import Refusal, Text, Turn, fold, quoted

_TURNS = re.compile(r'["“„][^"“”„]*["”“]|\bfor (\d{1,6}|a|one) turns?\b', re.IGNORECASE)

_USAGE = "TARGETS EFFECT [bonus=1d4 on=attack,save] [for K rounds] [until=wis:15] [concentration]"
_DROPS = ("off", "end", "stop", "drop", "none", "remove")


@fights.command(
    "/effect", example="/effect me blessed bonus=1d4 on=attack,save", usage=_USAGE, deed=True
)
def open_effect(turn: Turn, name: FirstName, effect: Text) -> None:
    """Put a condition or a spell's effect on anyone, for all to see. It counts in later rolls.

    adv=attack or dis=save gives advantage or disadvantage on those rolls, and resist=fire resists
    that damage. With `once`, one roll uses the effect up. You can give a length, such as `for 10
    minutes`, and name the caster with who=. /conditions lists what the conditions do.
    """
    _put(turn, f"{name} {effect}", by_the_sender=True)


@fights.command(
    "*effect", example="*effect alice paralyzed until=wis:15", usage=_USAGE, secret=True, deed=True
)
def add_effect(turn: Turn, name: FirstName, effect: Text) -> None:
    """Put a condition or another effect on someone, for all to see, as /effect does.

    To change someone's rolls in secret, use *mod.
    """
    _put(turn, f"{name} {effect}", by_the_sender=False)


@fights.command("/effect remove", example="/effect remove me prone", usage="TARGETS [EFFECT]")
def remove_open_effect(turn: Turn, name: FirstName, effect: Text | None = None) -> None:
    """End one effect on anyone, or all of your own."""
    _remove(turn, f"{name} {effect or ''}".strip())


@fights.command("*effect remove", example="*effect remove alice poisoned", usage="TARGETS [EFFECT]")
def remove_effect(turn: Turn, name: FirstName, effect: Text | None = None) -> None:
    """End one effect on someone, or all of them."""
    _remove(turn, f"{name} {effect or ''}".strip())


@fights.command(
    "/concentrate",
    "/concentration",
    "/conc",
    example="/concentrate off",
    usage="[SPELL|off] [who=NAME]",
)
def concentrate_on(turn: Turn, line: Text | None = None) -> None:
    """Show what you concentrate on, take up a spell, or drop it and end its effects."""
    whose, line = split_who(turn, line or "")
    name, options = effect_words(line, strict=True)
    caster = roller_named(turn, whose)
    if options:
        raise Refusal("For a spell with a length or a bonus, use /effect … concentration.")
    spell, who = creature_of(turn, caster).concentration, called(turn, caster)
    if not name:
        reply = turn.reply_secret if is_leaders(caster) else turn.reply
        reply(f"{who} is concentrating on {spell.name if spell else 'nothing'}.")
    elif fold(name) not in _DROPS:
        can_act(turn, caster)
        concentrate(turn, caster, name)
        tell = turn.tell_leaders if is_leaders(caster) else turn.tell_room
        data = ConcentrationData(kind="concentration", name=caster.name, on=name)
        tell(f"{who} is concentrating on {name}.", data)
    elif spell:
        stop_concentrating(turn, [caster])
    else:
        raise Refusal(f"{who} is not concentrating on anything.", "not_found")


def _without_turns(turn: Turn, typed: str) -> str:
    """`for 3 turns` as rounds or as minutes, whichever the game means by it."""
    minutes = rules_of(turn).turn_minutes

    def length(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        count = int(found[1]) if found[1].isdecimal() else 1
        return f"for {count * minutes} minutes" if minutes else f"for {count} rounds"

    return _TURNS.sub(length, typed)


def _put(turn: Turn, line: str, *, by_the_sender: bool) -> None:
    life = life_of(turn)
    who, line = split_who(turn, line)
    targets, rest = targets_in(turn, line, then="text", stop=life.spellings)
    name, options = effect_words(_without_turns(turn, rest), strict=by_the_sender)
    who = who or options.get("by")
    if not targets or not name:
        example = "/effect me" if by_the_sender else "*effect alice"
        lacking = "Name the effect" if targets else "Name who is under it first"
        raise Refusal(f'{lacking}, as in {example} "poisoned" for 3 rounds.')
    holds, is_cast = "concentration" in options, by_the_sender or bool(who)
    if holds and not is_cast:
        raise Refusal("Say who concentrates on it, as in who=mage1.")
    caster = roller_named(turn, who)
    if condition := life.condition(name):
        name = condition.name if by_the_sender else name
    effect = effect_from(turn, name, options, creature_of(turn, caster))
    if life.levelled(name) and (others := [f for f in targets if not may_act_for(turn, f)]):
        raise Refusal(
            f"That can kill, so ask a leader to give it to {called(turn, others[0])}.", "denied"
        )
    note = ""
    if holds:
        if not is_leaders(caster) and all(each.hidden for each in targets):
            raise Refusal("The order would show that concentration. Leave it out until *reveal.")
        can_act(turn, caster)
        concentrate(turn, caster, name)
    if is_cast and not is_leaders(caster):
        if holds:
            note = f"{called(turn, caster)} is concentrating on it."
        elif not turn.player.leader and [each.id for each in targets] != [caster.id]:
            note = f"From {called(turn, caster)}."
    took = {each.id for each in put_effect(turn, targets, effect, caster, holds, note)}
    if not turn.player.leader and (missed := [f for f in targets if f.id not in took]):
        turn.reply(f"It takes no hold on {all_called(turn, missed)}.")


def _remove(turn: Turn, line: str) -> None:
    life = life_of(turn)
    targets, rest = targets_in(turn, line, then="text", stop=life.spellings, fallen=True)
    name = rest.strip('"“”„ ')
    if not targets:
        raise Refusal("Name who is under it first, as in /effect remove me prone.")
    ending = _named(turn, life, targets, name)
    if not ending and fold(name) in ("concentration", "concentrating", "conc"):
        for each in targets:
            concentrate_on(turn, f"off who={each.typed}")
        return
    if not ending and name and (whole := _only_names(turn, line)):
        targets, name = whole, ""
    if fold(name) in ("", "all") and not ending:
        if others := [each for each in targets if not may_act_for(turn, each)]:
            raise Refusal(f"Name the effect to take off {called(turn, others[0])}.", "denied")
        name, ending = "", [(f, e) for f in targets for e in creature_of(turn, f).effects]
    if not ending:
        what = f"effect {quoted(name)}" if name else "effects"
        has = f"{all_called(turn, targets)} {'have' if targets[1:] else 'has'}"
        raise Refusal(f"{has} no {what}. /order shows the effects.", "not_found")
    end_effects(turn, ending, quietly=not name)
    if not name:
        tell_of_effect(turn, each_once([[f for f, _ in ending]]), "all effects end.", "", 0)


def _named(turn: Turn, life: Life, targets: list[Fighter], name: str) -> list[Borne]:
    """By its name, or by a start that only one has. Hidden ones are weighed apart."""
    found: list[Borne] = []
    for hidden in (False, True) if name else ():
        borne = [
            (f, e) for f in targets if f.hidden == hidden for e in creature_of(turn, f).effects
        ]
        named = [
            (f, e) for f, e in borne if life.key(name) in (life.key(e.name), fold(str(e)), e.title)
        ]
        started = [(f, e) for f, e in borne if fold(e.name).startswith(fold(name))]
        found += named or (started if len({fold(e.name) for _, e in started}) == 1 else [])
    return found


def _only_names(turn: Turn, line: str) -> list[Fighter]:
    """A name of several words, or a list with commas, that no effect follows."""
    try:
        targets = all_targets(turn, line, fallen=True)
    except Refusal:
        return []
    return targets if len(targets) == 1 or "," in line else []
