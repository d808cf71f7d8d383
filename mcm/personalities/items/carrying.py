"""Showing, adding to and dropping from an inventory. Only its owner and the leaders see it."""

from mcm.personalities.characters.inventory import Move, tell_of_move
from mcm.personalities.creatures import Stack, item_key, item_rows, stacks_of, with_more
from mcm.personalities.fights import Who, change
from mcm.personalities.fights.effects import is_leaders
from mcm.personalities.items.data import InventoryData, InventoryReply
from mcm.personalities.items.holders import (
    Holder,
    carried,
    inventory_with,
    lacking,
    new_stack,
    own_holder,
)
from mcm.plugin import Personality, Text, Turn

items = Personality("items", "Play a character")


@items.command("/inventory", "/inv", example="/inventory")
def show_inventory(turn: Turn, name: Text | None = None) -> None:
    """Show what you or your henchman carry. Leaders may name anyone, monsters too."""
    holder = own_holder(turn, name and name.removeprefix("who="))
    creature = holder.creature
    listed = "; ".join(map(str, stacks_of(creature.inventory).values()))
    data = InventoryReply(name=holder.name, inventory=creature.inventory, items=item_rows(creature))
    reply = turn.reply_secret if is_leaders(holder.fighter) else turn.reply
    reply(f"{holder.name} carries {listed or 'nothing'}.", data)


@items.command(
    "/inventory add", "/inv add", example="/inventory add 20 arrows", usage="[N] ITEM [who=NAME]"
)
def pick_up(turn: Turn, *item: str, who: Who | None = None) -> None:
    """Put an item in your inventory, or several of it. The leaders are told."""
    add(turn, own_holder(turn, who), new_stack(" ".join(item)))


@items.command(
    "/inventory drop",
    "/inv drop",
    example="/inventory drop 3 arrows",
    usage="[N|all] ITEM [who=NAME]",
)
def put_down(turn: Turn, *item: str, who: Who | None = None) -> None:
    """Take an item out of your inventory, or several of it. The leaders are told."""
    holder, typed = own_holder(turn, who), " ".join(item)
    stack = carried(holder, typed)
    if stack is None:
        raise lacking(holder, typed)
    inventory = with_more(holder.creature.inventory, stack.name, -stack.count)
    change(turn, holder.fighter, inventory=inventory)
    tell_of_change(turn, holder, stack, -1)
    tell_of_move(turn, Move([item_key(stack.name)], giver=holder.id))


def add(turn: Turn, holder: Holder, stack: Stack) -> None:
    change(turn, holder.fighter, inventory=inventory_with(turn, holder, stack))
    tell_of_change(turn, holder, stack, +1)
    tell_of_move(turn, Move([item_key(stack.name)], taker=holder.id))


def tell_of_change(turn: Turn, holder: Holder, stack: Stack, sign: int) -> None:
    does = f"adds {stack} to" if sign > 0 else f"takes {stack} out of"
    text = f"{turn.player.name} {does} {holder.name}'s inventory."
    data = InventoryData(
        kind="inventory", name=holder.name, item=stack.name, count=sign * stack.count
    )
    if is_leaders(holder.fighter):
        turn.tell_leaders(text, data)
    else:
        turn.tell_with_leaders(holder.owners(turn), text, data)
