"""Making, showing and changing counters."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from mcm.personalities.counters.reading import Change, plain, read_change, read_counters
from mcm.personalities.counters.resting import with_implied
from mcm.personalities.counters.spending import no_such_counter, spent, with_counter
from mcm.personalities.counters.state import LARGEST, MOST_COUNTERS, counters
from mcm.personalities.counters.telling import News, described, reply, tell_keepers
from mcm.personalities.creatures import (
    Counter,
    Creature,
    counter_in_words,
    counter_key,
    counter_named,
)
from mcm.personalities.fights import Fighter, all_targets, called, creature_of, keep
from mcm.personalities.fights.fighters import may_act_for, roller_named, whose
from mcm.personalities.fights.naming import split_who
from mcm.plugin import Refusal, Text, Turn


@counters.command(
    "/counter",
    "/counters",
    example="/counter slot3 -1",
    usage="[NAME] [-1|+1|=2] [who=NAME]",
    secret=True,
    deed=True,
)
def counter(turn: Turn, words: Text | None = None) -> None:
    """List your counters, or show or change one: spell slots, ki, arrows, hit dice.

    =2/4 sets the maximum too, and =max fills it. Only you and the leaders see them.
    """
    who, text = split_who(turn, words or "")
    fighter = _one(turn, who)
    creature = with_implied(turn, creature_of(turn, fighter))
    name, change = read_change(text)
    if change is None and name.lower() in ("", "list"):
        none = f"no counters. To make one: /counter add ki 3 rest=short{whose(turn, fighter)}"
        reply(turn, [News(fighter, creature, _listed(creature.counters) or none)])
        return
    if not name:
        raise Refusal("Name the counter, as in: /counter ki -1")
    found = _meant(turn, fighter, creature, name)
    if change is None:
        reply(turn, [News(fighter, creature, _listed([found]))])
        return
    if change.by < 0:
        after = spent(turn, fighter, creature, found.name, -change.by)
    else:
        after = with_counter(creature, _changed(turn, fighter, found, change))
    keep(turn, fighter, after)
    now = counter_named(after, found.name) or found
    capped = ", and that is the most" * (found.left + change.by > now.left and change.by > 0)
    words = f"{counter_in_words(now)} (was {found.left}{capped})."
    tell_keepers(turn, [News(fighter, after, words)])


@counters.command(
    "/counter add",
    example="/counter add slot3 2 rest=long",
    usage="NAME N|LEFT/MOST [rest=short|long|turn] [recharge=5] [who=NAME]",
    secret=True,
    deed=False,
)
def add(turn: Turn, words: Text) -> None:
    """Make a counter, or replace one. `slots 4 3 2` makes slot1, slot2 and slot3.

    rest= says what fills it, and recharge=5 fills it on a d6 of 5 or more as its creature's turn
    starts. With neither, a single number has no maximum, which suits arrows.
    """
    who, text = split_who(turn, words, several=True)
    fighters, made = _several(turn, who), read_counters(turn, text)
    news = []
    for fighter in fighters:
        creature = creature_of(turn, fighter)
        replaced = [old for each in made if (old := counter_named(creature, each.name))]
        for each in made:
            creature = with_counter(creature, each)
        turn.check_limit(MOST_COUNTERS, len(creature.counters), "/counter remove one first.")
        keep(turn, fighter, creature)
        said = _listed(made)
        if replaced:
            said += f" That replaces {_listed(replaced)}"
        if made[0].most is None:
            said += " It has no maximum, and no rest fills it."
        news.append(News(fighter, creature, said))
    _tell_of_preparing(turn, news)


@counters.command(
    "/counter remove",
    "/counter delete",
    example="/counter remove ki",
    usage="NAME [who=NAME]",
    secret=True,
    deed=False,
)
def remove(turn: Turn, words: Text) -> None:
    """Take a counter off."""
    who, text = split_who(turn, words, several=True)
    news = []
    for fighter in _several(turn, who):
        creature = creature_of(turn, fighter)
        gone = counter_named(creature, plain(text))
        if gone is None:
            raise no_such_counter(turn, fighter, creature, plain(text), to_make=False)
        creature = replace(creature, counters=tuple(c for c in creature.counters if c != gone))
        keep(turn, fighter, creature)
        news.append(News(fighter, creature, f"removed {_listed([gone])}"))
    _tell_of_preparing(turn, news)


def _one(turn: Turn, who: str | None) -> Fighter:
    first, *others = _several(turn, who)
    return roller_named(turn, who) if others else first


def _several(turn: Turn, who: str | None) -> list[Fighter]:
    """A leader can prepare all monsters of a kind at once, or a list."""
    fighters = [roller_named(turn, None)] if who is None else all_targets(turn, who, fallen=True)
    for fighter in fighters:
        if not may_act_for(turn, fighter):
            keepers = "a leader" if fighter.monster else "their player or a leader"
            raise Refusal(f"The counters of {called(turn, fighter)} are for {keepers}.", "denied")
    return fighters


def _meant(turn: Turn, fighter: Fighter, creature: Creature, name: str) -> Counter:
    """By its name, or by a start that no other has."""
    if found := counter_named(creature, name):
        return found
    start = counter_key(name)
    begun = [
        each for each in creature.counters if start and counter_key(each.name).startswith(start)
    ]
    if len(begun) > 1:
        raise Refusal(f"Which counter? Name one of {', '.join(each.name for each in begun)}.")
    if begun:
        return begun[0]
    unsigned = re.fullmatch(r"(.+) (\d+)", name)
    if unsigned and (found := counter_named(creature, unsigned[1])):
        n = unsigned[2][:7]
        raise Refusal(f"Say how {found.name} changes: -{n} spends, +{n} adds and ={n} sets.")
    raise no_such_counter(turn, fighter, creature, name)


def _changed(turn: Turn, fighter: Fighter, counter: Counter, change: Change) -> Counter:
    most = change.most or counter.most
    if change.full:
        if most is None:
            raise Refusal(f"{counter.name} has no maximum. Give a number, such as =20.")
        return replace(counter, left=most)
    if change.to is None:
        return replace(counter, left=min(counter.left + change.by, most or LARGEST))
    if most is not None and change.to > most:
        raising = f"/counter {counter.name} ={change.to}/{change.to}{whose(turn, fighter)}"
        raise Refusal(f"{counter.name} holds {most} at most. To raise that: {raising}")
    return replace(counter, left=change.to, most=most)


def _listed(these: Sequence[Counter]) -> str:
    return f"{', '.join(map(described, these))}." if these else ""


def _tell_of_preparing(turn: Turn, news: list[News]) -> None:
    """It stays out of the log, unless a leader has changed what is a player's."""
    if all(each.fighter.owner in ("", turn.player_id) for each in news):
        reply(turn, news)
    else:
        tell_keepers(turn, news)
