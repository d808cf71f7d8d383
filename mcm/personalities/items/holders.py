"""Whose inventory a line means, and which of its items."""

import re
from dataclasses import dataclass

from mcm.personalities.characters import item_name
from mcm.personalities.characters import personality as characters
from mcm.personalities.characters.inventory import holder_id
from mcm.personalities.characters.roster import MOST_ITEMS
from mcm.personalities.creatures import (
    Creature,
    Stack,
    item_key,
    stack_in,
    stack_meant,
    stacks_of,
    with_more,
)
from mcm.personalities.fights import Fighter, called, creature_of
from mcm.personalities.fights.fighters import as_fighter, fighter_named, may_act_for
from mcm.plugin import Member, Refusal, Turn, fold, quoted, suggest

MOST_OF_ONE = characters.limit("item-count", 1_000_000, "of one item in an inventory")

_NO_COUNT = re.compile(r"(?:[-+−]\d+|0+|\d{8,}|\d+[.,/]\d+|\d*d\d+)(?= |$)|\d+$")
_ALL = re.compile(r"all (?:of )?(\S.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Holder:
    fighter: Fighter
    creature: Creature
    """As it was when the line began."""

    @property
    def id(self) -> str:
        return holder_id(self.creature, self.fighter.id)

    @property
    def name(self) -> str:
        return self.creature.name if self.creature.key else self.fighter.name

    def owners(self, turn: Turn) -> list[Member]:
        owner = turn.member(self.fighter.owner)
        return [owner] if owner else []


def holder_of(turn: Turn, fighter: Fighter) -> Holder:
    return Holder(fighter, creature_of(turn, fighter))


def own_holder(turn: Turn, who: str | None) -> Holder:
    """The sender, or one whom they may act for."""
    is_self = who is None or fold(who) == "player"
    fighter = as_fighter(turn.player) if is_self else fighter_named(turn, who or "")
    holder = holder_of(turn, fighter)
    if not may_act_for(turn, fighter):
        raise Refusal(f"{holder.name} is not yours. Ask its owner or a leader.", "denied")
    return holder


def giver_in_words(turn: Turn, giver: Holder | None) -> str:
    """With no giver to show, the gift is the sender's own."""
    if giver is None:
        return turn.player.name
    by = f" (by {turn.player.name})" * (giver.fighter.id != turn.player_id)
    return called(turn, giver.fighter) + by


def new_stack(typed: str) -> Stack:
    item = item_name(typed.strip('"“”„'))
    if (found := _NO_COUNT.match(item)) and not re.match(r"[-+]\d \S", item):  # As in `+1 sword`.
        raise Refusal(
            f"{quoted(found[0])} is no count of items. Give a whole number from 1 and then the "
            "item, as in 3 arrows."
        )
    return stack_in(item)


def carried(holder: Holder, typed: str) -> Stack | None:
    """As many of one of their items as the words ask for. None if they have none."""
    stacks, words = stacks_of(holder.creature.inventory), item_name(typed.strip('"“”„'))
    if named := stacks.get(item_key(words)):
        return Stack(named.name)
    if whole := _ALL.fullmatch(words):
        return stack_meant(stacks, whole[1])
    asked = new_stack(words)
    had = stack_meant(stacks, asked.name)
    if had and had.count < asked.count:
        raise Refusal(f"{holder.name} has only {had.count} of {had.name}, not {asked.count}.")
    return had and Stack(had.name, asked.count)


def lacking(holder: Holder, typed: str) -> Refusal:
    name = stack_in(typed.strip('"“”„')).name
    near = suggest(name, (each.name for each in stacks_of(holder.creature.inventory).values()))
    return Refusal(f"{holder.name} has no {name}.{near} /inventory shows what there is.")


def inventory_with(turn: Turn, holder: Holder, stack: Stack) -> tuple[str, ...]:
    inventory = with_more(holder.creature.inventory, stack.name, stack.count)
    turn.check_limit(MOST_ITEMS, len(inventory), "Drop one first.")
    turn.check_limit(MOST_OF_ONE, stacks_of(inventory)[item_key(stack.name)].count, "Drop some.")
    return inventory
