"""Resting: one creature by itself, or the party while the clock runs."""

import re

from msgspec.structs import replace

from mcm.personalities.counters.data import Length, RestData
from mcm.personalities.counters.reading import HIT_DICE
from mcm.personalities.counters.resting import RESTED, Rest, Resting, resting_of, with_implied
from mcm.personalities.counters.state import counters
from mcm.personalities.counters.telling import News, tell_keepers
from mcm.personalities.creatures import Counter, Creature, counter_in_words
from mcm.personalities.fights import Fighter, called, creature_of, keep, pass_time
from mcm.personalities.fights.bulletins import Bulletin
from mcm.personalities.fights.effects import stop_concentrating
from mcm.personalities.fights.fighters import all_called, roller_named
from mcm.personalities.fights.life import is_down, life_of
from mcm.personalities.fights.naming import split_who
from mcm.personalities.fights.state import FIGHT
from mcm.personalities.fights.targets import all_targets
from mcm.personalities.plurals import counted
from mcm.plugin import Refusal, Sight, Text, Turn, quoted, whole_number

MOST_IN_A_REST = 40
"""Hit dice or days."""

_LENGTHS: dict[str, Length] = {
    **dict.fromkeys(("short", "sr"), "short"),
    **dict.fromkeys(("long", "lr", "day", "days"), "long"),
    **dict.fromkeys(("night", "overnight"), "night"),
}
_FILLERS = ("rest", "for", "hd", "hit", "dice", "die")
_NUMBER = re.compile(r"(?:dice=|hd=)?([-+]?\d+)(?:hd)?|(\d*)d(\d+)")


@counters.command("/rest", example="/rest short 2", usage="short|long [N] [who=NAME]", deed=True)
def rest_alone(turn: Turn, words: Text | None = None) -> None:
    """Rest alone, to fill your counters and heal by the game's rules. No game time passes.

    In 5e, /rest short 2 spends two hit dice. In dnd, /rest long 3 rests for three days.
    """
    who, text = split_who(turn, words or "")
    fighter = roller_named(turn, who)
    rest, left_over = _read(resting_of(turn), text)
    if left_over or rest is None:
        unknown = f"{quoted(left_over)} is no kind of rest. " if left_over else ""
        raise Refusal(f"{unknown}Say /rest short or /rest long.")
    if not _gains(turn, rest, fighter):
        raise Refusal(
            f"{called(turn, fighter)} needs at least 1 hit point to gain from that rest. "
            "Heal them first."
        )
    _check_the_moment(turn)
    _announce(turn, rest, [fighter], [], 0)
    _recover(turn, rest, [fighter])


@counters.command("*rest", example="*rest long", usage="[short|long] [TARGETS]", deed=True)
def rest_together(turn: Turn, words: Text | None = None) -> None:
    """Give the party, or those you name, a rest: a long one unless you say. Its time passes."""
    resting = resting_of(turn)
    rest, names = _read(resting, words or "", default="long")
    assert rest is not None
    if rest.dice:
        raise Refusal(f"Each player spends their own hit dice, with /rest short {rest.dice}.")
    fighters = all_targets(turn, names or "party", fallen=True)
    _check_the_moment(turn)
    if dying := [f for f in fighters if life_of(turn).state(creature_of(turn, f)) == "dying"]:
        turn.hold_back(f"{all_called(turn, dying)} would lie dying all through the rest.")
    gaining = [each for each in fighters if _gains(turn, rest, each)]
    # A rest that only hidden ones take must leave no sign, and the clock would be one.
    seconds = resting.seconds[rest.length] * rest.times * any(not f.hidden for f in fighters)
    _announce(turn, rest, fighters, [each for each in fighters if each not in gaining], seconds)
    if seconds:
        pass_time(turn, seconds)
        for hook in turn.provided(RESTED):
            hook(turn, rest)
    _recover(turn, rest, gaining)
    if resting.hit_dice and rest.length == "short":
        turn.reply("Players spend hit dice with /rest short N.")


def _read(resting: Resting, text: str, default: Length | None = None) -> tuple[Rest | None, str]:
    """The rest, whose words may stand before or after the names, and those names."""
    words, lengths, numbers = text.split(), set[Length](), []
    for end in (0, -1):
        while words:
            word = words[end].lower().strip(",.")
            if word in _LENGTHS:
                lengths.add(_LENGTHS[word])
            elif (number := _NUMBER.fullmatch(word)) and (end == 0 or len(words) == 1):
                numbers.append(number)
            elif word not in _FILLERS:
                break
            del words[end]
    if len(lengths) > 1 or len(numbers) > 1:
        raise Refusal("Give one kind of rest, and one number at most.")
    length = lengths.pop() if lengths else default
    if length is None:
        return None, " ".join(words)
    rest = Rest(length if length in resting.seconds else "long")
    return (_with_number(resting, rest, numbers[0]) if numbers else rest), " ".join(words)


def _with_number(resting: Resting, rest: Rest, number: re.Match[str]) -> Rest:
    count = number[1] or number[2] or "1"
    if resting.hit_dice and rest.length == "short":
        sides = whole_number(number[3], 2, 100) if number[3] else None
        return replace(rest, dice=whole_number(count, 0, MOST_IN_A_REST), sides=sides)
    if resting.by_days and rest.length == "long" and not number[3]:
        return replace(rest, times=whole_number(count, 1, MOST_IN_A_REST))
    if resting.hit_dice:
        raise Refusal("Hit dice are spent in a short rest, as in: /rest short 2")
    raise Refusal("That rest takes no number in this game. Hit dice are spent in 5e rooms.")


def _check_the_moment(turn: Turn) -> None:
    if turn.sight not in (None, Sight.ROOM):
        raise Refusal("A rest can't be taken unseen.")
    if FIGHT.get(turn):
        turn.hold_back("a fight is on, and a rest takes far longer than a round.")


def _gains(turn: Turn, rest: Rest, fighter: Fighter) -> bool:
    creature = creature_of(turn, fighter)
    is_stable = life_of(turn).state(creature) == "stable"
    return not is_down(creature) or (is_stable and rest.length == "short")


def _announce(
    turn: Turn, rest: Rest, fighters: list[Fighter], down: list[Fighter], seconds: int
) -> None:
    what = {"short": "a short rest", "long": "a long rest", "night": "a night's rest"}[rest.length]
    if rest.length == "long" and resting_of(turn).by_days:
        what = f"a long rest of {counted(rest.times, 'day')}"
    for hidden, tell in ((False, turn.tell_room), (True, turn.tell_leaders)):
        these = [each for each in fighters if each.hidden == hidden]
        if not these:
            continue
        text = f"{all_called(turn, these)} take{'s' * (len(these) == 1)} {what}."
        if lying := [each for each in down if each.hidden == hidden]:
            text += f" It does nothing for {all_called(turn, lying)}, who began it down."
        names = [each.name for each in these]
        tell(text, RestData(kind="rest", length=rest.length, fighters=names, seconds=seconds))


def _recover(turn: Turn, rest: Rest, fighters: list[Fighter]) -> None:
    """Counters are told of in the line for hit points, where there is one."""
    if rest.length != "short":
        stop_concentrating(turn, fighters)  # They sleep.
    resting, bulletin, news = resting_of(turn), Bulletin(turn), []
    for fighter in fighters:
        stored = bulletin.creature(fighter)
        before = with_implied(turn, stored)
        after = resting.recover(turn, rest, fighter, _filled(resting, rest, before))
        changed = [counter_in_words(c) for c in after.counters if c not in before.counters]
        if (after.hp, after.temp_hp) != (before.hp, before.temp_hp):
            bulletin.note(fighter, after, why=[", ".join(changed)] if changed else [])
        elif after != before:
            keep(turn, fighter, after)
            news += [News(fighter, after, f"{', '.join(changed)}.")] if changed else []
    bulletin.publish()
    tell_keepers(turn, news)


def _filled(resting: Resting, rest: Rest, creature: Creature) -> Creature:
    def after(counter: Counter) -> Counter:
        fills = counter.recharge or counter.rest in ("turn", "short")
        fills = fills or (counter.rest == "long" and rest.length != "short")
        if counter.most is None or not fills or (resting.hit_dice and counter.name == HIT_DICE):
            return counter
        return replace(counter, left=counter.most)

    return replace(creature, counters=tuple(map(after, creature.counters)))
