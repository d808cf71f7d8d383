"""Handing out experience, treasure and loot, in one event."""

import re

from mcm.personalities.characters import (
    bounds_of,
    counterpart,
    label_of,
    number_of,
    stat_id,
)
from mcm.personalities.characters.inventory import ITEM_SEPARATOR, Move, tell_of_move
from mcm.personalities.characters.roster import MOST_STATS
from mcm.personalities.creatures import VITALS, Stack, item_key
from mcm.personalities.dungeon.data import AwardData, AwardRow
from mcm.personalities.dungeon.shares import XP, Sum, divide, is_hired, read_sums
from mcm.personalities.dungeon.state import dungeon
from mcm.personalities.fights import (
    Fighter,
    all_called,
    all_targets,
    called,
    change,
    creature_of,
    is_dead,
    keep,
)
from mcm.personalities.items.holders import holder_of, inventory_with, new_stack
from mcm.plugin import Line, Refusal, Turn, fold

MOST_KINDS = dungeon.limit("award-kinds", 10, "stats, and items, in one award")

_SPELLINGS = {"exp": XP, "experience": XP, "gp": "gold"}
"""A sheet that has one of these keeps its own word."""
_SPOKEN = re.compile(
    r"(?<!\S)(?:and )?(?:(?P<stat>\w{1,32})(?P<sign>[-+])=(?P<by>\S+)"
    r"|(?P<n>[0-9][0-9,]{0,12}) ?(?P<of>xp|gold|[gscep]p),?)(?!\S)",
    re.IGNORECASE,
)
_EXAMPLE = "*award party xp=300 gold=10 split"


@dungeon.command(
    "*award",
    heading="Play a character",
    example=_EXAMPLE,
    usage="NAMES|party [STAT=N…] [xp=fight] [item=ITEM] [split]",
    secret=True,
    deed=True,
)
def award(turn: Turn, *words: str, item: str | None = None, **amounts: str) -> None:
    """Award xp, gold or an item. Each gets the whole amount, or a share if you add `split`.

    Any stat can be awarded. xp=fight shares out the experience for the monsters of the last fight.
    xp=fights+gold does so for all fights not yet awarded, and adds 1 xp for each gold. In dnd,
    henchmen keep half their xp and take half a share of the rest. Only the leaders and those who
    get an item are told of it.
    """
    split = "split" in map(fold, words)
    names, spoken = _spoken_amounts([w for w in words if fold(w) not in ("split", "each")])
    receivers, typed = _receivers(turn, names), [*spoken, *amounts.items()]
    items = [] if item is None else [new_stack(each) for each in item.split(ITEM_SEPARATOR)]
    turn.check_limit(MOST_KINDS, max(len(typed), len(items)), "Give fewer at a time.")
    sums = read_sums(turn, _by_stat(typed))
    if not sums and not items:
        raise Refusal(f"Say what they get, as in {_EXAMPLE}.")
    if items and split and len(receivers) > 1:
        raise Refusal("An item can't be split. Give it on a line of its own, to one of them.")
    shared = split or any(each.fights for each in sums.values())
    if shared and len({each.hidden for each in receivers}) > 1:
        raise Refusal("The size of a share would give a hidden character away. Award them apart.")
    for hidden in (False, True):
        if these := [each for each in receivers if each.hidden == hidden]:
            _hand_out(turn, these, sums, items, split=split)


def _spoken_amounts(words: list[str]) -> tuple[str, list[tuple[str, str]]]:
    """The names, and the amounts that are written as `300 xp` or `xp+=300`."""
    typed = " ".join(f'"{word}"' if " " in word else word for word in words)
    amounts = [
        (found["stat"], found["sign"] + found["by"]) if found["stat"] else (found["of"], found["n"])
        for found in _SPOKEN.finditer(typed)
    ]
    return _SPOKEN.sub("", typed).strip(" ,"), amounts


def _receivers(turn: Turn, typed: str) -> list[Fighter]:
    if not typed:
        raise Refusal(f"Say who gets it, by name or as party, as in {_EXAMPLE}.")
    if fold(typed) in ("all", "party", "everyone"):
        living = [f for f in all_targets(turn, "party") if not is_dead(creature_of(turn, f))]
        if not living:
            raise Refusal("Nobody in the party is alive. Name those who are to get it.")
        return living
    named = all_targets(turn, typed)
    if beasts := [each for each in named if each.monster]:
        raise Refusal(f"Awards are for characters. *npc edit changes {all_called(turn, beasts)}.")
    return named


def _by_stat(amounts: list[tuple[str, str]]) -> dict[str, str]:
    by_stat = {}
    for word, typed in amounts:
        stat = _SPELLINGS.get(stat_id(word), stat_id(word))
        if stat in VITALS:
            raise Refusal(f"An award is public, and {stat} is not. Use /heal, /hp or /ac.")
        if stat in by_stat:
            raise Refusal(f"{stat}= is given twice.")
        by_stat[stat] = typed
    return by_stat


def _hand_out(
    turn: Turn, receivers: list[Fighter], sums: dict[str, Sum], items: list[Stack], *, split: bool
) -> None:
    rows = [AwardRow(name=f.name, called=called(turn, f), gains={}, totals={}) for f in receivers]
    left_over: dict[str, int] = {}
    for stat, amount in sums.items():
        gains, rest = divide(turn, stat, amount, receivers, split=split)
        left_over |= {stat: rest} if rest else {}
        for row, gain in zip(rows, gains, strict=True):
            row["gains"][stat] = gain
    lines = [_heading(turn, receivers, sums, split=split)] if sums else []
    for fighter, row in zip(receivers, rows, strict=True):
        _add(turn, fighter, row, items)
        gains_in_words = (
            f"{gain:+} {_label(stat)} (now {row['totals'][stat]})"
            for stat, gain in row["gains"].items()
        )
        who = called(turn, fighter) + ", a henchman" * is_hired(turn, fighter)
        lines += [f"{who}: {', '.join(gains_in_words)}"] * bool(sums)
    if left_over:
        lines.append(f"Left over: {_amounts(left_over)}.")
    _tell(turn, receivers, lines, AwardData(kind="award", awards=rows, left_over=left_over), items)


def _add(turn: Turn, fighter: Fighter, row: AwardRow, items: list[Stack]) -> None:
    creature = creature_of(turn, fighter)
    for stat, gain in row["gains"].items():
        spellings = (word for word, meant in _SPELLINGS.items() if meant == stat)
        own = counterpart(stat, creature.stats)
        own = own or next((word for word in spellings if word in creature.stats), stat)
        total = row["totals"][stat] = (number_of(turn, creature, own) or 0) + gain
        least, most = bounds_of(own)
        if not least <= total <= most:
            raise Refusal(
                f"That would take the {_label(own)} of {called(turn, fighter)} to {total}, and it "
                f"runs from {least} to {most}. Nobody got anything."
            )
        creature = creature.with_stats(**{own: total})
    fix = f"Take one off {called(turn, fighter)} with /char edit STAT=none."
    turn.check_limit(MOST_STATS, len(creature.stats), fix)
    keep(turn, fighter, creature)
    for item in items:
        holder = holder_of(turn, fighter)
        change(turn, fighter, inventory=inventory_with(turn, holder, item))
        tell_of_move(turn, Move([item_key(item.name)], taker=holder.id))


def _tell(
    turn: Turn, receivers: list[Fighter], lines: list[str], data: AwardData, items: list[Stack]
) -> None:
    public = Line("\n".join(lines), data)
    private = public
    if items:
        gets = "gets" if len(receivers) == 1 else "each get"
        names = [str(item) for item in items]
        loot = f"{all_called(turn, receivers)} {gets}: {'; '.join(names)}."
        private = Line("\n".join([*lines, loot]), {**data, "items": names})
    if receivers[0].hidden:
        turn.tell_leaders(private.text, private.data)
    elif items:
        owners = filter(None, map(turn.member, dict.fromkeys(each.owner for each in receivers)))
        turn.tell_members(owners, private, leaders=private, others=public if lines else None)
    else:
        turn.tell_room(public.text, data)


def _heading(turn: Turn, receivers: list[Fighter], sums: dict[str, Sum], *, split: bool) -> str:
    each = {stat: 0 if split else amount.typed for stat, amount in sums.items()}
    pools = {stat: amount.fights + amount.typed * split for stat, amount in sums.items()}
    if len(receivers) == 1:
        whole = {stat: each[stat] + pools[stat] for stat in sums}
        return f"{turn.player.name} awards {_amounts(whole) or 'nothing'}."
    parts = [f"{_amounts(each)} each"] * any(each.values())
    parts += [f"{_amounts(pools)}, split {len(receivers)} ways"] * any(pools.values())
    return f"{turn.player.name} awards {', and '.join(parts) or 'nothing'}."


def _amounts(amounts: dict[str, int]) -> str:
    return " and ".join(f"{number} {_label(stat)}" for stat, number in amounts.items() if number)


def _label(stat: str) -> str:
    return "XP" if stat == XP else label_of(stat)
