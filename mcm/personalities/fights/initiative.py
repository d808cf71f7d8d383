"""Taking a place in the order, or being given one."""

from typing import Annotated, Literal

from mcm.personalities.fights.commands import Amount
from mcm.personalities.fights.data import OrderData, UnappliedData
from mcm.personalities.fights.fighters import Fighter, all_called, called, names_of, roller_named
from mcm.personalities.fights.muster import without_a_place
from mcm.personalities.fights.naming import NewOrWho, some_fighters
from mcm.personalities.fights.order import fight_in_progress, has_a_place
from mcm.personalities.fights.panels import order_in_words
from mcm.personalities.fights.placing import put_in_place, roll_for, roll_initiative
from mcm.personalities.fights.rules import rules_of
from mcm.personalities.fights.state import FIGHT, fights
from mcm.personalities.fights.targets import all_targets
from mcm.personalities.fights.terms import EDGES, Terms
from mcm.personalities.fights.turns import fight_at
from mcm.plugin import Refusal, Sight, Turn, between

Edge = Literal["adv", "dis", "advantage", "disadvantage"]


@fights.command(
    "/ri",
    "/pi",
    "/init",
    first=True,
    example="/ri 2",
    usage="[MOD] [adv|dis] [bonus=N] [who=HENCHMAN]",
)
def initiative(
    turn: Turn,
    mod: Amount | None = None,
    edge: Edge | None = None,
    *,
    bonus: Amount = 0,
    who: NewOrWho | None = None,
) -> None:
    """Roll initiative, with your own modifier or the one you give. In a fight it sets your place.

    In dnd you roll a d10, and low acts first. In 5e you roll a d20, and high acts first. In
    runequest it goes by your DEX, or by the number that you give. In tnt all act together. bonus=2
    adds to your own modifier.
    """
    roller = roller_named(turn, who, may_be_new=True)
    if roller.monster or roller.hidden:
        what = "a monster" if roller.monster else "a hidden character"
        raise Refusal(f"Roll for {what} with *ri {roller.typed}.")
    fight = FIGHT.get(turn)
    terms = Terms(number=mod, edge=EDGES.get(edge or "", ""), extra=bonus)
    if fight and fight.sides:
        _join_the_party(turn, roller, terms)
        return
    if bonus and not rules_of(turn).shows_initiative:
        raise Refusal("In this game all act together, so initiative takes no bonus.")
    if bonus and rules_of(turn).deal:
        raise Refusal("In this game turns go by cards, so initiative takes no bonus.")
    if has_a_place(turn, roller):
        raise Refusal(
            f"{called(turn, roller)} already has a place in the order; /order shows it. "
            "A leader can change it with *place."
        )
    outcome = roll_initiative(turn, roller, terms)
    if fight and outcome.sight is Sight.ROOM:
        put_in_place(turn, roller, outcome.value)
    elif fight:
        turn.tell_leaders(
            f"The order would show that roll, so {roller.name} has no place yet. "
            f"*place {roller.typed} {outcome.value} gives it.",
            UnappliedData(kind="unapplied", name=roller.name),
        )


def _join_the_party(turn: Turn, fighter: Fighter, terms: Terms) -> None:
    if has_a_place(turn, fighter):
        raise Refusal(
            f"This fight goes by sides, and the party's die is rolled for {fighter.name}. "
            "/order shows who acts."
        )
    if terms != Terms():
        raise Refusal("This fight goes by sides, so nobody adds to a die. Join with /ri alone.")
    put_in_place(turn, fighter, None)
    turn.tell_room(f"{called(turn, fighter)} joins the party.", OrderData(kind="order"))


@fights.command("*ri", example="*ri", usage="[NAME…] [at=AT]")
def roll_for_the_rest(turn: Turn, *name: str, at: str | None = None) -> None:
    """Roll initiative for the monsters and for anyone who hasn't, or again for those you name.

    This also rolls for characters that are marked as henchmen, and for henchmen of the last fight.
    """
    fight_at(turn, at)
    rolling = all_targets(turn, " ".join(name), fallen=True) if name else without_a_place(turn)
    roll_for(turn, rolling)
    if not all(each.hidden for each in rolling):
        turn.tell_room(order_in_words(turn), OrderData(kind="order"))
    elif not rolling:
        turn.reply("Everyone has a place. *next starts the next turn.")


@fights.command("*place", example="*place alice 4", usage="NAME… N|out")
def place(
    turn: Turn,
    name: Annotated[list[Fighter], some_fighters("text", fallen=True)],
    n: Annotated[int, between(-999, 999)] | None,
    out: Literal["out"] | None,
) -> None:
    """Put someone in the order at initiative N, or leave them `out` of this fight."""
    fight_in_progress(turn)
    if (n is None) == (out is None):
        raise Refusal(f"Give a number or the word out, as in *place {name[0].typed} 4.")
    for fighter in name:
        put_in_place(turn, fighter, n, out=n is None)
    news = "Out of the order" if n is None else "Moved in the order"
    if in_sight := [each for each in name if not each.hidden]:
        at = "" if n is None or any(each.monster for each in in_sight) else f", to {n}"
        turn.tell_room(f"{news}: {all_called(turn, in_sight)}{at}.", OrderData(kind="order"))
    if hidden := [each for each in name if each.hidden]:
        turn.tell_leaders(f"{news}: {names_of(hidden)}.", OrderData(kind="order"))
