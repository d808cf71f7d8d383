"""A curse follows its item. Of several items with one name, the cursed one is the last to go."""

from collections.abc import Mapping

from msgspec.structs import replace

from mcm.personalities.characters import REFILED, find_character
from mcm.personalities.characters.inventory import ITEMS_MOVED, Move, holder_id
from mcm.personalities.creatures import item_key
from mcm.personalities.modifiers.bearers import Bearer, Bearers, bearer_of
from mcm.personalities.modifiers.data import ModifierData
from mcm.personalities.modifiers.ledger import MODIFIERS, modifiers, stored
from mcm.personalities.modifiers.model import ITEMS, NOBODY, Modifier, bearer_in
from mcm.personalities.modifiers.wording import left_behind, with_what
from mcm.plugin import Turn


@modifiers.provides(ITEMS_MOVED)
def follow(turn: Turn, move: Move) -> None:
    """Only an item that comes from nowhere wakes a resting curse: a gift is another of the name."""
    bearers, news, ids = Bearers(turn), [], []
    for each in stored(turn, ITEMS):
        if item_key(each.item) not in move.items:
            continue
        holder = _holder_of(turn, each, bearers)
        is_held = holder is not None and holder.carries(each.item)
        is_the_givers = bool(move.giver) and each.bearer == move.giver
        if holder and is_held and is_the_givers:
            told = f"stays with {holder.name}, who still has one: the cursed one goes last"
        elif not is_held and (is_the_givers or not move.giver):
            taker = bearers.get(move.taker)
            MODIFIERS.put(turn, each.key, held_by(each, taker))
            told = "rests until somebody picks it up"
            if taker:
                does = "passes to" if is_the_givers else "wakes in the hands of"
                told = f"{does} {taker.name}{with_what(each, taker)}"
            elif holder and is_the_givers:
                told += left_behind(each, holder)
        else:
            continue
        reason = f' "{each.reason}"' * bool(each.reason)
        news.append(f"Modifier {each.id} ({each.change}{reason}, on {each.item}) {told}.")
        ids.append(each.id)
    if news:
        turn.tell_leaders("\n".join(news), ModifierData(kind="modifier", ids=ids))


def _holder_of(turn: Turn, modifier: Modifier, bearers: Bearers) -> Bearer | None:
    """By name if it can, so that an import does not read every sheet for each of its rows."""
    namesake = find_character(turn, modifier.name, hidden_too=True)
    if namesake and holder_id(namesake) == modifier.bearer:
        return bearer_of(namesake)
    holder = bearers.get(modifier.bearer)
    MODIFIERS.put(turn, modifier.key, held_by(modifier, holder))
    return holder


def held_by(modifier: Modifier, holder: Bearer | None) -> Modifier:
    if holder is None:
        return replace(modifier, target=NOBODY, name="")
    weapon = modifier.weapon or bool(holder.actions_of(modifier.item))
    return replace(modifier, target=holder.id, name=holder.name, weapon=weapon)


@modifiers.provides(REFILED)
def pass_to_a_sheet(turn: Turn, new_ids: Mapping[str, str]) -> None:
    """A henchman who was only a name has got a sheet, or a character another owner."""
    for old, new in new_ids.items():
        for each in stored(turn, f"{old}/"):
            MODIFIERS.remove(turn, each.key)
            moved = replace(each, target=bearer_in(new))
            MODIFIERS.put(turn, moved.key, moved)
