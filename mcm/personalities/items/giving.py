"""Handing over an item with its actions, or an amount of gold.

Nothing here knows of curses, so giving a cursed item can't look like anything else.
"""

import re

from msgspec.structs import replace

from mcm.personalities.actions.state import MOST_ACTIONS
from mcm.personalities.characters.inventory import Move, tell_of_move
from mcm.personalities.counters.state import MOST_COUNTERS
from mcm.personalities.creatures import (
    Action,
    Counter,
    Stack,
    action_named,
    actions_of_item,
    counter_key,
    counter_named,
    item_key,
    stacks_of,
    with_action,
    with_more,
)
from mcm.personalities.fights import called, change, fighter_in, keep, split_who
from mcm.personalities.items.carrying import items, tell_of_change
from mcm.personalities.items.data import GiftData
from mcm.personalities.items.holders import (
    Holder,
    carried,
    giver_in_words,
    holder_of,
    inventory_with,
    lacking,
    new_stack,
    own_holder,
)
from mcm.personalities.items.paying import amount_in, pay
from mcm.plugin import Refusal, Text, Turn

_LONGEST = 300
_OWN_POWERS = ("slot", "hitdice")
_TO = re.compile(r"(?:^| )to ", re.IGNORECASE)
_EXAMPLE = "Name who gets it and then the item, as in /give Ilsa dagger or /give Ilsa 10 gold."


@items.command(
    "/give", example="/give alice 3 arrows", usage="NAME [N|all] ITEM|gold [who=NAME]", deed=True
)
def give(turn: Turn, name: Text) -> None:
    """Hand over an item, several of it, or an amount of gold. A weapon's action goes with it.

    Only the two of you and the leaders hear of an item. A leader may give to a monster, or loot one
    with who=MONSTER. A leader who plays no character may also give things that nobody carries.
    """
    if len(name) > _LONGEST:
        raise Refusal(f"That is more than this command takes. {_EXAMPLE}")
    who, text = split_who(turn, " ".join(name.split()))
    giver = own_holder(turn, who)
    taker, what = _taker_and_what(turn, text)
    if taker.fighter.monster and not turn.player.leader:
        raise Refusal(f"Only a leader can hand something to {taker.name}. Ask one.", "denied")
    from_nowhere = turn.player.leader and who is None and not giver.creature.key
    if giver.id == taker.id:
        raise Refusal(f"{taker.name} can't be both giver and taker. Name somebody else.")
    if amount := amount_in(taker if from_nowhere else giver, what):
        pay(turn, None if from_nowhere else giver, taker, *amount)
    elif stack := carried(giver, what):
        _hand_over(turn, giver, taker, stack)
    elif from_nowhere:
        _hand_over(turn, None, taker, new_stack(what))
    else:
        raise lacking(giver, what)


def _taker_and_what(turn: Turn, text: str) -> tuple[Holder, str]:
    """`Ilsa dagger`, `to Ilsa dagger` or `dagger to Ilsa`."""
    *before, after = _TO.split(text)
    try:
        fighter, what = fighter_in(turn, after if before == [""] else text, then="text")
    except Refusal:
        if not any(before):
            raise
        fighter, more = fighter_in(turn, after)
        what = " to ".join(before)
        if more:
            raise Refusal(_EXAMPLE) from None
    if not what:
        raise Refusal(f"The item is missing. {_EXAMPLE}")
    return holder_of(turn, fighter), what


def _hand_over(turn: Turn, giver: Holder | None, taker: Holder, stack: Stack) -> None:
    """An action or a counter of the taker's own stays as it is."""
    going, charges = _take_from(turn, giver, stack) if giver else ([], [])
    creature = replace(taker.creature, inventory=inventory_with(turn, taker, stack))
    filled = [each for each in charges if not counter_named(creature, each.name)]
    creature = replace(creature, counters=(*creature.counters, *filled))
    for action in going:
        if not action_named(creature.actions, action.name):
            creature = with_action(creature, action)
    if going:
        turn.check_limit(MOST_ACTIONS, len(creature.actions), "/action remove one first.")
        turn.check_limit(MOST_COUNTERS, len(creature.counters), "/counter remove one first.")
    keep(turn, taker.fighter, creature)
    _tell(turn, giver, taker, stack, [each.name for each in going])
    tell_of_move(turn, Move([item_key(stack.name)], giver.id if giver else "", taker.id))


def _take_from(turn: Turn, giver: Holder, stack: Stack) -> tuple[list[Action], list[Counter]]:
    """Return the item's actions, and the counters that were theirs alone, as a wand's charges are.

    The giver keeps the actions that they still have an item for.
    """
    creature = giver.creature
    going = actions_of_item(stack.name, creature.actions, stacks_of(creature.inventory))
    inventory = with_more(creature.inventory, stack.name, -stack.count)
    left = stacks_of(inventory)
    staying = {a.name for each in left.values() for a in actions_of_item(each.name, going, left)}
    actions = tuple(a for a in creature.actions if a not in going or a.name in staying)
    spent = {counter_key(each.uses) for each in going if each.level is None}
    spent -= {counter_key(each.uses) for each in actions}
    charges = [
        each
        for each in creature.counters
        if counter_key(each.name) in spent and not counter_key(each.name).startswith(_OWN_POWERS)
    ]
    counters = tuple(each for each in creature.counters if each not in charges)
    change(turn, giver.fighter, inventory=inventory, actions=actions, counters=counters)
    return going, charges


def _tell(turn: Turn, giver: Holder | None, taker: Holder, stack: Stack, going: list[str]) -> None:
    """Where one end is hidden, players get what they would if a leader had added or dropped it."""
    seen = giver if giver and not giver.fighter.hidden else None
    source = giver_in_words(turn, seen)
    comes = f", and with it the action {' and '.join(going)}" if going else ""
    text = f"{source} gives {stack} to {called(turn, taker.fighter)}{comes}."
    data = GiftData(
        kind="gift",
        giver=seen.name if seen else None,
        taker=taker.name,
        item=stack.name,
        count=stack.count,
        actions=going,
    )
    owners = [owner for each in (seen, taker) if each for owner in each.owners(turn)]
    if seen and taker.fighter.hidden:
        tell_of_change(turn, seen, stack, -1)
    if taker.fighter.hidden or not owners:
        turn.tell_leaders(text, data)
    else:
        turn.tell_with_leaders({each.id: each for each in owners}.values(), text, data)
