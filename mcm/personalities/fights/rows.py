"""The order as data: what every player gets, and what is added for an owner or a leader."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, cast

from mcm.personalities.fights.cast import fighter_at
from mcm.personalities.fights.clock import OWED, Owed
from mcm.personalities.fights.creatures import creature_of, health_of, is_dead
from mcm.personalities.fights.fighters import (
    Fighter,
    as_fighter,
    character_of,
    names_of,
)
from mcm.personalities.fights.life import life_of
from mcm.personalities.fights.muster import players_missing
from mcm.personalities.fights.order import (
    InOrder,
    acting_at,
    entries_in_outline,
    fighters_in_outline,
    initiative_of,
    owed_by,
    place_of,
    position_after,
    sides_of,
)
from mcm.personalities.fights.order_data import FighterRow, OrderPanel, OwedRow
from mcm.personalities.fights.rules import rules_of
from mcm.personalities.fights.standing import standing
from mcm.personalities.fights.state import FIGHT, STEP, Fight, fights
from mcm.plugin import Member, PerMember, Turn, remembered, spelled

_MOST_MEMBERS_READ = 50


@fights.provides(OWED)
def initiative_owed(turn: Turn, fighter: Fighter) -> list[Owed]:
    if fighter.monster or not FIGHT.count(turn) or sides_of(turn):
        return []
    place = place_of(turn, fighter)
    if place.initiative is not None or place.out or is_dead(creature_of(turn, fighter)):
        return []
    line = "/ri" if fighter.is_member else f"/ri who={fighter.typed}"
    return [Owed("initiative", "initiative", line)]


class _Seat(NamedTuple):
    """A fighter, and what the turn of the moment means for them."""

    id: str
    name: str
    current: bool = False
    done: bool = False
    hidden_turn: bool = False


class _Row(NamedTuple):
    """Each form is built once, and shared by all who get it."""

    owner: str
    public: FighterRow
    own: FighterRow
    leaders: FighterRow


class _Frame(NamedTuple):
    """All of the order that a wound leaves as it is."""

    order: OrderPanel
    busy: list[Fighter]
    seats: list[_Seat]


def order_of(turn: Turn, *, for_leaders: bool) -> OrderPanel:
    """Some of its fields are `PerMember`."""
    frame = _frame(turn, for_leaders)
    order = frame.order.copy()
    order["your_turn"] = cast(bool, PerMember(lambda member: bool(played_by(member, frame.busy))))
    row_at = _row if for_leaders else _players_row
    order["entries"] = _shown([row_at(turn, seat) for seat in frame.seats], for_leaders)
    if not order["active"] and (at_ease := _at_ease(turn)):
        order["party"] = _shown(at_ease, for_leaders)
    return order


def _shown(rows: list[_Row], for_leaders: bool) -> list[FighterRow]:
    common = [row.leaders for row in rows] if for_leaders else [row.public for row in rows]
    owned = [(at, row) for at, row in enumerate(rows) if row.owner]

    def seen_by(member: Member) -> list[FighterRow]:
        seen = common.copy()
        for at, row in owned:
            if row.owner == member.id:
                seen[at] = (row.leaders if for_leaders else row.own) | {"yours": True}
        return seen

    return cast(list[FighterRow], PerMember(seen_by))


@remembered
def _frame(turn: Turn, for_leaders: bool) -> _Frame:
    rules, fight = rules_of(turn), FIGHT.get(turn)
    now = fight or Fight()
    listed = entries_in_outline(turn, for_leaders)
    acting = [each.fighter for each in acting_at(listed, now.at)]
    busy = [each for each in acting if each.id not in now.done]
    coming = position_after(listed, now.at)
    if coming is None and not (rules.anew_each_round or now.sides):
        coming = position_after(listed, None)
    missing = players_missing(turn, _MOST_MEMBERS_READ) if fight else []
    acting_ids, listed_ids = {each.id for each in acting}, {each.fighter.id for each in listed}
    everyone = fighters_in_outline(turn, for_leaders)
    order: OrderPanel = {
        "active": fight is not None,
        "round": fight.round if fight else 0,
        "at": str(STEP.get(turn) or 0),
        "phase": _phase(fight, listed, missing),
        "current": names_of(acting) or None,
        "next": names_of([each.fighter for each in acting_at(listed, coming)]) or None,
        "your_turn": False,
        "low_first": rules.low_first and not now.sides,
        "sides": {"party": now.sides.party, "monsters": now.sides.monsters} if now.sides else None,
        "missing": [each.name for each in missing],
        "out": sorted(each.name for each in everyone if each.id not in listed_ids),
        "entries": [],
    }
    seats = []
    for entry in listed:
        id, name, current = entry.fighter.id, entry.fighter.name, entry.fighter.id in acting_ids
        hidden_turn = id in now.begun and entry.fighter.hidden
        seats.append(_Seat(id, name, current, current and id in now.done, hidden_turn))
    return _Frame(order, busy, seats)


def _at_ease(turn: Turn) -> list[_Row]:
    """Wounds outlast a fight. A table that only talks and rolls has nobody to show."""
    found = []
    for member in turn.members(_MOST_MEMBERS_READ):
        if member.leader:
            continue
        fighter = as_fighter(member)
        creature = creature_of(turn, fighter)
        if creature.hp is not None or character_of(turn, fighter):
            found.append(_row(turn, _Seat(fighter.id, fighter.name)))
    return found


def played_by(member: Member, fighters: Iterable[Fighter]) -> list[Fighter]:
    return [f for f in fighters if f.owner == member.id or (member.leader and not f.owner)]


def _phase(
    fight: Fight | None, listed: Sequence[InOrder], missing: list[Fighter]
) -> Literal["none", "initiative", "ready", "turn"]:
    if fight is None:
        return "none"
    if fight.at is not None:
        return "turn"
    people = [each for each in listed if not (each.fighter.monster or each.fighter.hidden)]
    owing = missing or any(each.position is None and not each.down for each in people)
    return "initiative" if owing and not fight.sides else "ready"


@remembered
def _row(turn: Turn, seat: _Seat) -> _Row:
    fighter, rules, sides = fighter_at(turn, seat.id, seat.name), rules_of(turn), sides_of(turn)
    creature, character = creature_of(turn, fighter), character_of(turn, fighter)
    rolled = initiative_of(fighter, place_of(turn, fighter), sides)
    initiative = rolled if sides or rules.shows_initiative else None
    row: FighterRow = {
        "name": fighter.name,
        "character": character.name if character and fighter.is_member else None,
        "kind": "monster" if fighter.monster else "player",
        "initiative": None if fighter.monster else initiative,
        "placed": rolled is not None,
        "health": health_of(creature),
        "effects": [str(effect) for effect in creature.effects],
        "current": seat.current,
    }
    if initiative and not sides and rules.card_in_words:
        row["card"] = rules.card_in_words(initiative)
    if not fighter.is_member and (owner := turn.member(fighter.owner)):
        row["owner"] = owner.name
    if sides:
        row["side"] = "monsters" if fighter.monster else "party"
    if seat.done:
        row["done"] = True
    if is_dead(creature) and not fighter.monster:
        row["dead"] = True
    if creature.is_away:
        row["away"] = True
    life = life_of(turn)
    row.update(cast(FighterRow, standing(life, creature, for_leaders=False)))
    owed = owed_by(turn, fighter)
    public = _owing(turn, row, [each for each in owed if not (each.private or fighter.monster)])
    own = _owing(turn, row, owed)
    own |= {"hp": creature.hp, "max_hp": creature.max_hp, "ac": creature.ac}
    if creature.temp_hp:
        own["temp_hp"] = creature.temp_hp
    leaders = own | {"initiative": initiative, "hidden": fighter.hidden}
    leaders.update(cast(FighterRow, standing(life, creature, for_leaders=True)))
    if seat.hidden_turn:
        leaders["hidden_turn"] = True
    return _Row(fighter.owner, public, own, leaders)


@remembered
def _players_row(turn: Turn, seat: _Seat) -> _Row:
    """It comes out equal after a wound that players can't see, so their panels stand."""
    owner, public, own, _ = _row(turn, seat)
    return _Row(owner, public, own if owner else public, public)


def _owing(turn: Turn, row: FighterRow, owed: list[Owed]) -> FighterRow:
    rows = [OwedRow(kind=o.kind, label=o.label, line=spelled(turn, o.line)) for o in owed]
    return row | {"owed": rows} if rows else row.copy()
