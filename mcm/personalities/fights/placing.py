"""Rolling initiative, and giving places in the order."""

from msgspec.structs import replace

from mcm.personalities.fights.aided import Aided, joined
from mcm.personalities.fights.clock import PLACED
from mcm.personalities.fights.data import InitData
from mcm.personalities.fights.fighters import Fighter, party, subject
from mcm.personalities.fights.order import fight_in_progress
from mcm.personalities.fights.rules import rules_of
from mcm.personalities.fights.state import (
    MOST_HENCHMEN,
    MOST_PLACES,
    PLACES,
    Place,
)
from mcm.personalities.fights.terms import NO_TERMS, Terms
from mcm.personalities.fights.trials import help_for
from mcm.personalities.fights.whereabouts import note_joining
from mcm.plugin import (
    Line,
    Outcome,
    Sight,
    Turn,
    roll_veiled,
)


def put_in_place(
    turn: Turn, fighter: Fighter, initiative: int | None, *, out: bool = False
) -> None:
    is_new = PLACES.get(turn, fighter.id) is None
    name = "" if fighter.is_member or fighter.monster else fighter.name
    if not out:
        note_joining(turn, fighter)
    PLACES.put(turn, fighter.id, Place(initiative, out, name))
    if fighter.monster:
        return
    if is_new:
        people = len(party(turn))
        turn.check_limit(MOST_PLACES, people, "A leader can roll for some with *ri NAME.")
        if fighter.owner and not turn.player.leader:
            turn.check_limit(MOST_HENCHMEN, len(PLACES.keys(turn, f"{fighter.owner}/")), "")
    for hook in turn.provided(PLACED):
        hook(turn, fighter)


def roll_initiative(turn: Turn, fighter: Fighter, terms: Terms, band: str = "") -> Outcome:
    """A monster's roll is for the leaders, since its result would hint at its numbers."""
    rules = rules_of(turn)
    if rules.deal:
        return rules.deal(turn, fighter, terms)
    sight = Sight.TRACELESS if fighter.monster or fighter.hidden else Sight.ROOM
    # What one monster is under must not move its whole band.
    helps = Aided(terms.edge) if band else help_for(turn, fighter, "init", edge=terms.edge)
    rule = rules.initiative(turn, fighter, replace(terms, edge=helps.edge, extra=0))
    draw = helps.draw(turn, rule.dice, sight)
    plus = rule.plus + terms.extra + (-helps.total if rules.low_first else helps.total)
    # The game's own words name an edge, so only its causes are left to tell.
    causes = helps.reasons if ":" in helps.reasons else ""
    why = joined(f"{terms.extra:+}" * bool(terms.extra), helps.words, causes)
    name = f"{band or subject(turn, fighter)}{f', with {why},' * bool(why)}"

    def announce(result: int) -> Line:
        data: InitData = {"kind": "init", "modifier": plus, "result": result}
        if helps.rows:
            data["aids"] = list(helps.rows)
        if fighter.id != turn.player_id:
            data["who"] = fighter.name
        return Line(f"{name} {rule.words(result)}", data)

    return roll_veiled(
        turn,
        draw,
        plus=plus,
        tags=("init",),
        announce=announce,
        roller=fighter.id,
        sight=sight,
        showable=sight is Sight.ROOM,
    )


def roll_for(turn: Turn, fighters: list[Fighter]) -> None:
    """Give each a place. In a fight by sides it is their side's, with no roll."""
    by_sides = fight_in_progress(turn).sides is not None
    for fighter in fighters:
        if by_sides:
            put_in_place(turn, fighter, None)
        elif not fighter.monster:
            put_in_place(turn, fighter, roll_initiative(turn, fighter, NO_TERMS).value)
    roll_for_monsters(turn, [each for each in fighters if each.monster])


def roll_for_monsters(turn: Turn, fighters: list[Fighter]) -> None:
    """One roll for each band. In a fight by sides they have a place already."""
    if fight_in_progress(turn).sides:
        return
    bands: dict[int, list[Fighter]] = {}
    for fighter in fighters:
        assert fighter.monster is not None
        bands.setdefault(fighter.monster.band, []).append(fighter)
    for first, *others in bands.values():
        assert first.monster is not None
        name = f"{first.name} with {len(others)} more" if others else ""
        stats = first.monster.stats  # With a DEX and no init=, the game works it out.
        own = stats.get("init", None if "dex" in stats else 0)
        if deal := rules_of(turn).deal:  # A card is dealt openly, unless the whole band is hidden.
            outcome = deal(turn, min(first, *others, first, key=lambda f: f.hidden), NO_TERMS)
        else:
            outcome = roll_initiative(turn, first, Terms(number=own), name)
        for fighter in (first, *others):
            put_in_place(turn, fighter, outcome.value)
