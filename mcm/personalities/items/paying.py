"""Giving gold, or another stat that counts something, by an amount."""

import re

from mcm.personalities.characters import LARGEST_EXTRA, TITLES, as_id, label_of, number_of
from mcm.personalities.characters.roster import MOST_STATS
from mcm.personalities.creatures import VITALS, Creature, item_key, stacks_of
from mcm.personalities.fights import called, creature_of, keep
from mcm.personalities.items.data import GiftData
from mcm.personalities.items.holders import Holder, giver_in_words
from mcm.personalities.tags import is_a_rolls_own
from mcm.plugin import Refusal, Turn, whole_number

_NUMBER = r"(?P<amount>[-+−]?\d[\d.,]*|all)"
_STAT = r"(?P<stat>[^\W\d][\w -]*?)"
_ORDERS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_NUMBER} (?:my )?{_STAT}",
        rf"{_NUMBER}(?P<stat>gp)",
        rf"{_STAT}[ =]{_NUMBER}",
    )
]
_GOLD = ("gold", "gp", "gold_piece", "gold_pieces", "gold_coin", "gold_coins")
_OF_THE_RULES = {"xp", "level", "prof", "hd", "speed", "spell_dc", "spell_attack", *VITALS, *TITLES}


def amount_in(holder: Holder, words: str) -> tuple[str, str] | None:
    """The stat and the amount in `10 gold`. None if, for this holder, the words name an item."""
    found = next(filter(None, (order.fullmatch(words) for order in _ORDERS)), None)
    name, stats = found["stat"] if found else words, holder.creature.stats
    if item_key(name) in stacks_of(holder.creature.inventory):
        return None
    stat = as_id(name)
    if stat in _GOLD and stat not in stats:
        stat = "gp" if "gp" in stats else "gold"
    if stat != "gold" and stat not in stats and not (found and stat in _OF_THE_RULES):
        return None
    if found is None:
        raise Refusal(f"Say how much, as in 10 {stat} or all {stat}.")
    return stat, found["amount"]


def pay(turn: Turn, giver: Holder | None, taker: Holder, stat: str, typed: str) -> None:
    """Sheets are public, so the room is told. What a monster has left is not."""
    if stat in _OF_THE_RULES or is_a_rolls_own(turn, stat) or _is_worked_out(turn, stat):
        fix = "A leader can *award it." if stat == "xp" else "/char edit changes a sheet."
        raise Refusal(f"{label_of(stat)} is nothing that can be handed over. {fix}")
    has = giver.creature.stats.get(stat, 0) if giver else None
    amount = has if has is not None and typed.lower() == "all" else _whole(typed)
    if giver and has is not None:
        if not 0 < amount <= has:
            raise Refusal(f"{giver.name} has {f'only {has}' if has > 0 else 'no'} {stat}.")
        _add(turn, giver, stat, -amount)
    _add(turn, taker, stat, amount)
    seen = giver if giver and not giver.fighter.hidden else None
    source = giver_in_words(turn, seen)
    data = GiftData(
        kind="gift", giver=seen.name if seen else None, taker=taker.name, stat=stat, count=amount
    )
    text = f"{source} gives {amount} {stat} to {called(turn, taker.fighter)}."
    if not taker.fighter.hidden and (seen or not taker.fighter.monster):
        turn.tell_room(text, data)
        return
    if seen:
        lost = data | {"taker": turn.player.name}
        turn.tell_room(f"{source} gives up {amount} {stat}.", lost)
    turn.tell_leaders(text, data)


def _whole(typed: str) -> int:
    is_grouped = re.fullmatch(r"\d{1,3}(?:,\d{3})+", typed)
    return whole_number(typed.replace(",", "") if is_grouped else typed, 1, LARGEST_EXTRA)


def _is_worked_out(turn: Turn, stat: str) -> bool:
    """As a skill or a save is."""
    return number_of(turn, Creature("", "", dict.fromkeys(TITLES, 10)), stat) is not None


def _add(turn: Turn, holder: Holder, stat: str, amount: int) -> None:
    creature = creature_of(turn, holder.fighter)
    total = creature.stats.get(stat, 0) + amount
    if total > LARGEST_EXTRA:
        raise Refusal(f"{holder.name} can't have more than {LARGEST_EXTRA:,} {stat}.", "too_large")
    changed = creature.with_stats(**{stat: total})
    turn.check_limit(MOST_STATS, len(changed.stats), "Take one off with /char edit STAT=none.")
    keep(turn, holder.fighter, changed)
