"""What players see of monsters: bringing them in, hiding them again, and their disguises."""

import re
from itertools import count
from typing import Annotated

from msgspec.structs import replace

from mcm.personalities.fights.cast import Fighter, monsters, numbered
from mcm.personalities.fights.data import FightersData
from mcm.personalities.fights.directory import Directory
from mcm.personalities.fights.fighters import names_of
from mcm.personalities.fights.npc_data import RenamedData, VanishedData
from mcm.personalities.fights.npc_naming import (
    Monsters,
    check_same,
    monsters_named,
    until_an_option,
)
from mcm.personalities.fights.order import entries, place_of
from mcm.personalities.fights.placing import roll_for_monsters
from mcm.personalities.fights.state import FIGHT, MONSTERS, Monster, fights
from mcm.plugin import Argument, Refusal, Turn, between, fold

_HOW_MANY = re.compile(r"(?<![,&#])(?<!\sand) [-+]?\d+$")


def _span_before_how_many(turn: Turn, typed: str) -> int:
    names = typed[: until_an_option(turn, typed)].rstrip()
    how_many = _HOW_MANY.search(names, max(0, len(names) - 24))
    return how_many.start() if how_many else len(names)


@fights.command(
    "*reveal", example="*reveal goblin", usage="NAMES|all [HOW_MANY] [at=AT]", secret=True
)
def reveal(
    turn: Turn,
    name: Annotated[list[Fighter], Argument(monsters_named, span=_span_before_how_many)],
    how_many: Annotated[int, between(1, 100)] | None = None,
    *,
    at: str | None = None,
) -> None:
    """Bring hidden monsters into sight, and number them: goblin1, goblin2…

    *reveal goblin brings in all goblins, and *reveal goblin 2 brings in two of them. To pick
    certain ones, use the names that *npc list shows, as in *reveal goblin#1-3, ogre.
    """
    hidden = [each for each in name if each.hidden]
    if not hidden:
        raise Refusal(f"Already in sight: {names_of(name)}.")
    coming = sorted(hidden, key=_as_players_would)[:how_many]
    check_same(at, coming)
    shown = _number(turn, coming)
    turn.tell_room(
        f"{names_of(shown)} {'appears' if len(shown) == 1 else 'appear'}!",
        FightersData(kind="reveal", fighters=[each.name for each in shown]),
    )
    # Otherwise the order would show which of them had been lying in wait.
    if FIGHT.get(turn):
        places = ((each, place_of(turn, each)) for each in shown)
        roll_for_monsters(turn, [m for m, at in places if at.initiative is None and not at.out])


@fights.command("*hide", example="*hide goblin2", usage="MONSTERS|all [at=AT]")
def hide(turn: Turn, monster: Monsters, *, at: str | None = None) -> None:
    """Take monsters out of sight. They keep their wounds and place until you *reveal them."""
    going = [each for each in monster if not each.hidden]
    if not going:
        raise Refusal(f"Already hidden: {names_of(monster)}.")
    check_same(at, going)
    was_acting = _acting_alone(turn, going)
    for fighter in going:
        seen = _filed(turn, fighter)
        MONSTERS.put(turn, fighter.id, replace(seen, number=0, hidden_as=seen.number))
    turn.tell_room(
        f"{names_of(going)} {'is' if len(going) == 1 else 'are'} no longer in sight.",
        VanishedData(kind="vanished", fighters=[each.name for each in going]),
    )
    ids = {each.id for each in going}
    now = names_of([each for each in monsters(turn, hidden_too=True) if each.id in ids])
    goes_on = " Its turn goes on unseen; *next ends it." if was_acting else ""
    turn.reply_secret(f"Hidden as {now}, until you *reveal.{goes_on}")


def disguise(turn: Turn, fighters: list[Fighter], name: str | None) -> None:
    """Give them another name for players, or with None their true one."""
    renamed = []
    acting = _acting_alone(turn, fighters)
    for fighter in fighters:
        before = _filed(turn, fighter)
        after = before.seen_as(name)
        if before.number and fold(after.name) != fold(before.name):
            renamed.append(fighter)
            after = replace(after, number=0)
        MONSTERS.put(turn, fighter.id, after)
    if not renamed:
        return
    shown = _number(turn, renamed)
    turn.tell_room(
        f"{names_of(renamed)} {'is' if len(shown) == 1 else 'are'} now {names_of(shown)}.",
        RenamedData(
            kind="renamed",
            fighters=[each.name for each in shown],
            were=[each.name for each in renamed],
        ),
    )
    if acting and (fight := FIGHT.get(turn)):  # Its name is part of its position.
        listed = entries(turn, hidden_too=False)
        at = next(each.position for each in listed if each.fighter.id == acting)
        FIGHT.put(turn, "", replace(fight, at=at))


def _number(turn: Turn, fighters: list[Fighter]) -> list[Fighter]:
    """Each takes the lowest free number, so that none tells who is hidden, or was here before."""
    directory = Directory(turn)
    seen = [each for each in directory.monsters if not each.hidden]
    taken = {fold(each.name) for each in seen}
    spelling = {fold(each.monster.name): each.monster.name for each in seen if each.monster}
    shown = []
    for fighter in fighters:
        monster = _filed(turn, fighter)
        name = spelling.setdefault(fold(monster.name), monster.name)
        free = (n for n in count(1) if fold(numbered(name, n)) not in taken)
        number = next(n for n in free if not directory.person(fold(numbered(name, n))))
        monster = replace(monster, name=name, number=number)
        MONSTERS.put(turn, fighter.id, monster)
        shown.append(Fighter(fighter.id, numbered(name, number), monster=monster))
        taken.add(fold(shown[-1].name))
    return shown


def _as_players_would(fighter: Fighter) -> tuple[str, int]:
    assert fighter.monster is not None
    return fold(fighter.monster.name), fighter.monster.serial


def _acting_alone(turn: Turn, fighters: list[Fighter]) -> str | None:
    """The id of one of them whose turn it is, if it is nobody else's."""
    fight = FIGHT.get(turn)
    if fight is None or fight.at is None:
        return None
    listed = entries(turn, hidden_too=False)
    acting = [each.fighter.id for each in listed if each.position == fight.at]
    return acting[0] if acting and {each.id for each in fighters} >= set(acting) else None


def _filed(turn: Turn, fighter: Fighter) -> Monster:
    monster = MONSTERS.get(turn, fighter.id)
    assert monster is not None
    return monster
