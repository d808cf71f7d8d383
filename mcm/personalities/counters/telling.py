"""News of counters, which is for their creature's owner and the leaders."""

from msgspec import Struct

from mcm.personalities.counters.data import CountersData, CountersOf
from mcm.personalities.creatures import Counter, Creature, counter_in_words, counter_rows
from mcm.personalities.fights import Fighter, called
from mcm.personalities.fights.effects import is_leaders
from mcm.plugin import Line, Turn

_FILLS = {"": "", "turn": "each turn", "short": "short rest", "long": "long rest"}


class News(Struct, frozen=True):
    fighter: Fighter
    creature: Creature
    words: str


def described(counter: Counter) -> str:
    """As `slot3 1/2 (long rest)`."""
    fills = [_FILLS[counter.rest]] if counter.rest else []
    if counter.recharge:
        fills.append(f"recharge {counter.recharge}{'-6' * (counter.recharge < 6)}")
    return counter_in_words(counter) + (f" ({', '.join(fills)})" if fills else "")


def reply(turn: Turn, news: list[News]) -> None:
    line = _line(turn, news)
    secret = any(is_leaders(each.fighter) for each in news)
    (turn.reply_secret if secret else turn.reply)(line.text, line.data)


def tell_keepers(turn: Turn, news: list[News]) -> None:
    """Each owner gets one event with their own, and the leaders one with all."""
    owned: dict[str, list[News]] = {}
    for each in news:
        owned.setdefault(each.fighter.owner, []).append(each)
    for owner_id, own in owned.items():
        if (owner := turn.member(owner_id)) and not owner.leader:
            turn.tell_members([owner], _line(turn, own))
    if news:
        line = _line(turn, news)
        turn.tell_leaders(line.text, line.data)


def _line(turn: Turn, news: list[News]) -> Line:
    rows = [
        CountersOf(name=each.fighter.name, counters=counter_rows(each.creature)) for each in news
    ]
    text = "\n".join(f"{called(turn, each.fighter)}: {each.words}" for each in news)
    return Line(text, CountersData(kind="counters", fighters=rows))
