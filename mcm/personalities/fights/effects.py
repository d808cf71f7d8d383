"""How effects and concentration end, and who is told."""

from collections.abc import Iterable, Iterator

from mcm.personalities.characters import SHEETLESS, Character
from mcm.personalities.characters.roster import HIDDEN_SHEETS, SHEETS, name_key
from mcm.personalities.creatures import Creature, Effect
from mcm.personalities.fights.creatures import change, creature_of
from mcm.personalities.fights.data import OrderData
from mcm.personalities.fights.fighters import (
    Fighter,
    all_called,
    as_fighter,
    called,
    fighter_for,
    monsters,
    party,
)
from mcm.personalities.fights.life_data import ConcentrationData, EffectData
from mcm.personalities.fights.whereabouts import keeper_of_time, shares_the_time
from mcm.plugin import Outline, Turn, fold, is_present, remembered, scenes

Borne = tuple[Fighter, Effect]


def is_leaders(fighter: Fighter) -> bool:
    """Whether its numbers, gear and concentration are kept from the players."""
    return fighter.monster is not None or fighter.hidden


def affected(turn: Turn) -> Iterator[tuple[Fighter, Creature]]:
    """Everyone in the room who is under an effect, concentrates or lies stable, each once."""
    everyone = [fighter_for(turn, each) for each in affected_characters(turn)]
    for key, creature in SHEETLESS.all(turn).items():
        if _is_affected(creature) and (member := turn.member(key)):
            everyone.append(as_fighter(member))
    everyone += [each for each in party(turn) if not each.is_member and not each.sheet]
    everyone.sort(key=lambda each: fold(each.name))
    everyone += monsters(turn, hidden_too=True)
    for fighter in {each.id: each for each in everyone}.values():
        creature = fighter.monster or creature_of(turn, fighter)
        if _is_affected(creature):
            yield fighter, creature


def affected_characters(turn: Turn) -> list[Character]:
    """By name, hidden ones too. The sheets of the others are not read."""
    sheets = [
        *(HIDDEN_SHEETS.get(turn, slot) for slot in _affected_slots(turn, True)),
        *(SHEETS.get(turn, slot) for slot in _affected_slots(turn, False)),
    ]
    return sorted(filter(None, sheets), key=lambda each: name_key(each.name))


def affected_here(turn: Turn) -> list[tuple[Fighter, Creature]]:
    """Those of them for whom time passes as it does in this thread."""
    return [each for each in affected(turn) if shares_the_time(turn, each[0].id)]


def end_effects(turn: Turn, ending: Iterable[Borne], *, quietly: bool = False) -> None:
    """Take them off and say so. A concentration that held nothing else ends with them."""
    ending = list(ending)
    _take_off(turn, ending, quietly=quietly)
    let_go(turn, ending)


def let_go(turn: Turn, ending: list[Borne]) -> None:
    """End each concentration that held these effects, which are gone, and holds no other.

    What players can't see neither keeps up a concentration that they can, nor ends it.
    """
    loosed = {effect.hold for _, effect in ending if effect.hold}
    if not loosed:
        return
    loosed_in_sight = {effect.hold for fighter, effect in ending if not fighter.hidden}
    everyone = list(affected(turn))
    held = {effect.hold for _, creature in everyone for effect in creature.effects}
    in_sight = {e.hold for f, creature in everyone if not f.hidden for e in creature.effects}
    done = (loosed_in_sight - in_sight) & loosed
    idle = [
        fighter
        for fighter, creature in everyone
        if (spell := creature.concentration)
        and spell.repeats_at is None
        and is_present(turn, fighter.owner)
        and (spell.hold in done or (is_leaders(fighter) and spell.hold in loosed - held))
    ]
    stop_concentrating(turn, idle)


def stop_concentrating(turn: Turn, casters: Iterable[Fighter]) -> None:
    """End their concentration, if they have any, and the effects that it holds on anyone."""
    holds, truly_ended = set(), set()
    for caster in casters:
        if spell := creature_of(turn, caster).concentration:
            holds.add(spell.hold)
            if not keeper_of_time(turn, caster):
                truly_ended.add(spell.hold)
            change(turn, caster, concentration=None)
            data = ConcentrationData(kind="concentration", name=caster.name, on=None)
            tell = turn.tell_leaders if is_leaders(caster) else turn.tell_room
            tell(f"{called(turn, caster)} is no longer concentrating on {spell.name}.", data)
    if holds:
        _take_off(turn, _held_by(turn, holds))
    if truly_ended:
        _end_in_other_threads(turn, truly_ended)


def _held_by(turn: Turn, holds: set[int]) -> list[Borne]:
    everyone = (each for each in affected(turn) if is_present(turn, each[0].owner))
    return [(f, e) for f, c in everyone for e in c.effects if e.hold in holds]


def _end_in_other_threads(turn: Turn, holds: set[int]) -> None:
    """From a private thread that would give it away, so there the leaders are told instead."""
    here, left = turn.thread, dict[str, str]()
    for scene in (each for each in scenes(turn) if each != here):
        with turn.speaking_in(scene):
            held = _held_by(turn, holds)
            if not (here and here.private):
                _take_off(turn, held, quietly=bool(scene and scene.closed))
                continue
            for fighter, effect in held:
                if fighter.monster or not here.has(fighter.owner):
                    where = scene.name if scene else "main"
                    left.setdefault(fighter.id, f"{fighter.name} is still {effect.name} in {where}")
    if left:
        turn.tell_leaders(
            f"{'; '.join(left.values())}, since ending that would give this thread away. "
            "There, *effect remove takes it off.",
            OrderData(kind="order"),
        )


def tell_of_effect(
    turn: Turn, fighters: list[Fighter], news: str, effect: str, rounds: int | None
) -> None:
    for hidden, tell in ((False, turn.tell_room), (True, turn.tell_leaders)):
        if these := [each for each in fighters if each.hidden == hidden]:
            names = [each.name for each in these]
            data = EffectData(kind="effect", fighters=names, effect=effect, rounds=rounds)
            tell(f"{all_called(turn, these)}: {news}", data)


def _is_affected(creature: Creature) -> bool:
    return bool(creature.effects or creature.concentration or creature.dying.stable)


_IS_AFFECTED = {True: Outline(HIDDEN_SHEETS, _is_affected), False: Outline(SHEETS, _is_affected)}


@remembered
def _affected_slots(turn: Turn, hidden: bool) -> list[str]:
    return [slot for slot, is_affected in _IS_AFFECTED[hidden].all(turn).items() if is_affected]


def _take_off(turn: Turn, ending: list[Borne], *, quietly: bool = False) -> None:
    # Those in sight first, so that the order of the lines does not rest on a hidden monster.
    freed: dict[str, list[Fighter]] = {}
    for fighter, effect in sorted(ending, key=lambda borne: borne[0].hidden):
        effects = creature_of(turn, fighter).effects
        change(turn, fighter, effects=tuple(e for e in effects if e.name != effect.name))
        freed.setdefault(effect.name, []).append(fighter)
    for name, fighters in () if quietly else freed.items():
        tell_of_effect(turn, fighters, f"no longer {name}.", name, 0)
