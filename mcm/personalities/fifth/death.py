"""Death saves, first aid, and waking again."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec.structs import replace

from mcm.personalities.actions.data import ActionData
from mcm.personalities.characters import number_of
from mcm.personalities.counters.resting import HOUR
from mcm.personalities.creatures import Creature, Dying
from mcm.personalities.fifth.life import FIFTH, with_saves
from mcm.personalities.fifth.rolls import DICE, NATURALS, personality
from mcm.personalities.fights import (
    OWED,
    TIME_PASSES,
    TURN_STARTS,
    Fighter,
    Owed,
    TrialData,
    become,
    called,
    can_act,
    change,
    creature_of,
    help_for,
    joined,
    roll_test,
    subject,
)
from mcm.personalities.fights.data import UnappliedData
from mcm.personalities.fights.effects import affected_here
from mcm.personalities.fights.fighters import as_fighter, roller_named
from mcm.personalities.fights.naming import fighter_in, one_fighter, split_who
from mcm.personalities.fights.state import FIGHT
from mcm.personalities.fights.terms import NO_TERMS, TypedTerms, read_terms
from mcm.personalities.tags import with_kin
from mcm.plugin import (
    GAME,
    REMINDERS,
    TAGS,
    Line,
    Refusal,
    Sight,
    Tag,
    Text,
    Turn,
    roll_unseen,
    roll_veiled,
)

DC = 10
"""Of a death save, and of first aid."""
_DEATH = Tag("death", False, DICE[""], NATURALS, also=("save",))
_SURE_AIDS = ("kit", "spell")


@personality.command(
    "/deathsave",
    "/ds",
    example="/deathsave",
    usage="[adv|dis] [±BONUS] [who=NAME]",
    games="5e",
    heading="Fight",
    deed=True,
)
def death_save(turn: Turn, terms: TypedTerms = NO_TERMS) -> None:
    """Roll against death at 0 hit points. Three successes make you stable; three failures kill."""
    terms.only("bonus", "edge", use="/deathsave [adv|dis] [±BONUS]")
    roller = roller_named(turn, terms.who)
    creature = _dying(turn, roller, "rolls no death save")
    if FIGHT.get(turn) and creature.dying.rolled:
        turn.hold_back(f"{called(turn, roller)} has rolled this turn's death save already.")
    helps = help_for(turn, roller, "death", edge=terms.edge)
    bonus = (terms.bonus or 0) + terms.extra
    draw = helps.draw(turn, DICE[helps.edge], Sight.TRACELESS if roller.hidden else Sight.ROOM)
    numbers = joined(f"{bonus:+}" * bool(bonus), helps.reasons, helps.words)
    opening = f"{subject(turn, roller)} rolls a death save{f' ({numbers})' if numbers else ''}"

    def line(words: str, total: int | None, success: bool) -> Line:
        data = TrialData(kind="save", stat="death", dc=DC, total=total, success=success)
        data["bonus"], data["advantage"] = bonus, helps.edge or None
        if roller.id != turn.player_id:
            data["who"] = roller.name
        return Line(f"{opening}: {words}.", helps.added_to(data))

    def announce(total: int) -> Line:
        return line(f"{total}, {'success' if total >= DC else 'failure'}", total, total >= DC)

    outcome = roll_veiled(
        turn,
        draw,
        plus=bonus + helps.total,
        tags=with_kin(_DEATH),
        roller=roller.id,
        announce=announce,
        naturals={
            1: lambda: line("a natural 1, two failures", None, False),
            20: lambda: line("a natural 20, back with 1 hit point", None, True),
        },
        showable=not roller.hidden,
    )
    creature = creature_of(turn, roller)
    rolled = replace(creature.dying, due=False, rolled=True)
    if outcome.sight is not Sight.ROOM and not roller.hidden:
        change(turn, roller, dying=rolled)
        _stands(turn, roller, "success|failure")
    elif outcome.natural == NATURALS[1]:
        become(turn, roller, creature.with_hit_points(1))
    elif outcome.natural is None and outcome.value >= DC:
        become(turn, roller, replace(creature, dying=with_saves(rolled, successes=1)))
    else:
        failed = with_saves(rolled, failures=2 if outcome.natural else 1)
        become(turn, roller, replace(creature, dying=failed))


@personality.command(
    "*deathsave", example="*deathsave alice failure", games="5e", heading="Fight", deed=True
)
def rule_on_death(
    turn: Turn,
    name: Annotated[Fighter, one_fighter("text")],
    ruling: Literal["success", "failure", "stable", "dead", "reset"],
) -> None:
    """Mark a death save with no roll, or rule a character stable or dead. /hp NAME =1 revives."""
    creature = creature_of(turn, name)
    if ruling == "dead" and not name.monster:
        become(turn, name, replace(creature.with_hit_points(0), dying=Dying(dead=True)))
        return
    if ruling in ("success", "failure") or not FIFTH.state(creature):
        _dying(turn, name, "has no death saves")
    marked = replace(creature.dying, due=False)
    dying = {
        "success": with_saves(marked, successes=1),
        "failure": with_saves(marked, failures=1),
        "stable": Dying(stable=True),
    }.get(ruling, Dying())
    become(turn, name, replace(creature, dying=dying))


@personality.command(
    "/stabilize",
    "/stabilise",
    example="/stabilize bob",
    usage="TARGET [kit|spell] [adv|dis] [±BONUS] [who=NAME]",
    games="5e",
    heading="Fight",
    deed=True,
)
def first_aid(turn: Turn, line: Text) -> None:
    """Steady someone who is dying, with a DC 10 Medicine check. A kit or a spell needs no roll."""
    who, line = split_who(turn, line)
    target, rest = fighter_in(turn, line)
    helper, terms = roller_named(turn, who), read_terms(turn, rest)
    means, use = terms.name.lower(), "/stabilize TARGET [kit|spell] [adv|dis] [±BONUS]"
    terms.only(*(["name"] if means in _SURE_AIDS else ["bonus", "edge"]), use=use)
    _dying(turn, target, "needs no first aid")
    if helper.id == target.id or helper.monster or helper.hidden or target.hidden:
        raise Refusal(f"That takes another character's hand, or *deathsave {target.typed} stable.")
    can_act(turn, helper)
    patient = called(turn, target)
    if means:
        data = ActionData(kind="action", who=helper.name, action=means, targets=[target.name])
        turn.tell_room(f"{subject(turn, helper)} tends {patient} with a {means}.", data)
    else:
        helps = help_for(turn, helper, "check", "medicine", edge=terms.edge)
        own = number_of(turn, creature_of(turn, helper), "medicine") or 0
        bonus = own + (terms.bonus or 0) + terms.extra
        numbers = joined(f"{bonus:+}", helps.reasons)
        success = roll_test(
            turn,
            helper,
            DICE[helps.edge],
            does=f"rolls Medicine ({numbers}) against DC {DC} to stabilize {patient}",
            data=TrialData(
                kind="skill", stat="medicine", dc=DC, bonus=bonus, advantage=helps.edge or None
            ),
            tags=with_kin(Tag("medicine", also=("wis", "check"))),
            plus=bonus,
            needs=DC,
            helps=helps,
        )
        if turn.sight not in (None, Sight.ROOM):
            _stands(turn, target, "stable")
            return
        if not success:
            return
    become(turn, target, replace(creature_of(turn, target), dying=Dying(stable=True)))


@personality.provides(TURN_STARTS)
def fall_due(turn: Turn, fighters: list[Fighter]) -> None:
    for fighter in fighters:
        if creature := _if_dying(turn, fighter):
            change(turn, fighter, dying=replace(creature.dying, due=True, rolled=False))


@personality.provides(OWED)
def death_save_owed(turn: Turn, fighter: Fighter) -> Iterator[Owed]:
    if (creature := _if_dying(turn, fighter)) and creature.dying.due:
        whose = "" if fighter.is_member else f" who={fighter.typed}"
        yield Owed("death_save", "a death save", f"/deathsave{whose}")


@personality.provides(REMINDERS)
def remind_the_dying(turn: Turn) -> Iterator[str]:
    if creature := _if_dying(turn, as_fighter(turn.player)):
        when = "Roll" if creature.dying.due or not FIGHT.get(turn) else "On your turn, roll"
        yield f"You are dying. {when} a death save with /deathsave."


@personality.provides(TIME_PASSES)
def wake_the_stable(turn: Turn, seconds: int) -> None:
    """After 1d4 hours. A fight's rounds are too short to count."""
    if seconds < 60 or GAME.get(turn) != FIFTH.game:
        return
    for fighter, creature in affected_here(turn):
        if FIFTH.state(creature) == "stable":
            left = (creature.dying.wakes_in or int(roll_unseen(turn, "1d4").total) * HOUR) - seconds
            if left > 0:
                change(turn, fighter, dying=replace(creature.dying, wakes_in=left))
            else:
                become(turn, fighter, creature.with_hit_points(1))


@personality.provides(TAGS)
def death_tag(turn: Turn) -> Iterator[Tag]:
    if GAME.get(turn) == FIFTH.game:
        yield _DEATH


def _if_dying(turn: Turn, fighter: Fighter) -> Creature | None:
    if fighter.monster or GAME.get(turn) != FIFTH.game:
        return None
    creature = creature_of(turn, fighter)
    return creature if FIFTH.state(creature) == "dying" else None


def _dying(turn: Turn, fighter: Fighter, so: str) -> Creature:
    creature = creature_of(turn, fighter)
    state = "a monster" if fighter.monster else FIFTH.state(creature) or "not at 0 hit points"
    if state != "dying":
        raise Refusal(f"{called(turn, fighter)} is {state}, and so {so}.")
    return creature


def _stands(turn: Turn, fighter: Fighter, ruling: str) -> None:
    turn.tell_leaders(
        "The order would show that roll, so nothing is marked. "
        f"*deathsave {fighter.typed} {ruling} marks it.",
        UnappliedData(kind="unapplied", name=fighter.name),
    )
