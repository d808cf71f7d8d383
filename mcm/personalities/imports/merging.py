"""What a file makes of a character who is in play.

Each sheet remembers what the last file of a kind said. Where a new one says the same, what has
happened at the table stands.
"""

import zlib
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from mcm.personalities.actions.state import MOST_ACTIONS
from mcm.personalities.characters.inventory import ITEM_SEPARATOR, item_name
from mcm.personalities.characters.roster import MOST_ITEMS, Character
from mcm.personalities.characters.stats import (
    DEFENCES,
    HEALTH,
    NONE,
    TITLES,
    in_game_order,
    label_of,
    own_or_counterpart,
    with_whole_health,
)
from mcm.personalities.counters.state import MOST_COUNTERS
from mcm.personalities.creatures import (
    VITALS,
    Action,
    Counter,
    Defences,
    action_in_words,
    counter_key,
    read_defences,
    stacks_of,
    with_more,
)
from mcm.personalities.imports.cells import EMPTY
from mcm.personalities.imports.state import ImportedCharacter, Reading
from mcm.personalities.phrases import some_of
from mcm.plugin import Game, Turn, fold

Part = TypeVar("Part", Action, Counter)

ROSTER = "roster"
NAME = ":name"
_TALLIES = ("xp", "gold", "gp", "pp", "ep", "sp", "cp")


def mark_of(words: str) -> int:
    return zlib.crc32(words.encode())


def _mark(part: Action | Counter) -> int:
    if isinstance(part, Action):
        return mark_of(action_in_words(part))
    return mark_of(f"{part.most or -part.left} {part.rest} {part.recharge}")


class Merge:
    """Keys of what is remembered are stats' ids, and `kind:name` for all else."""

    def __init__(
        self, turn: Turn, entry: ImportedCharacter, old: Character, reading: Reading
    ) -> None:
        self._turn, self._entry, self._old, self._reading = turn, entry, old, reading
        self._source = entry.source or ROSTER
        self._last = {} if reading.overwrite else old.imported.get(self._source, {})
        self._next = dict(old.imported.get(self._source, {}))
        self._kept: list[str] = []
        self.meets_play = False
        """Whether the file speaks of something that has changed at the table."""

    def character(self, game: Game | None) -> Character:
        entry, old = self._entry, self._old
        fields, stats = entry.fields, self._stats(game)
        self.is_news("name")
        notes, casting = fields.get("notes", old.notes), fields.get("casting", old.casting)
        # A file's summary, or its empty cell, is worth less than what somebody wrote here.
        is_slight = bool(old.notes) and (entry.source or not notes) and not self._reading.overwrite
        is_ours = is_slight and self._last.get(":notes") != mark_of(old.notes)
        self.meets_play |= notes != old.notes and self._has_changed(":notes", mark_of(old.notes))
        made = replace(
            old,
            game=game.id if game else "",
            stats=in_game_order(game, stats),
            inventory=self._items(),
            notes=notes if self.is_news("notes") and not is_ours else old.notes,
            casting=casting if self.is_news("casting") else old.casting,
            defences=self._defences(),
            actions=self._actions(),
            counters=self._parts(
                "counter", old.counters, entry.counters, self._turn.limit(MOST_COUNTERS)
            ),
        )
        made = self._with_health(made, game)
        if self._kept:
            kept = some_of(self._kept)
            self._remark(
                f"keeps what changed in play: {kept}. With overwrite, the file's would count."
            )
        # What the sheet has lost need not be remembered beyond the next file.
        spoken = {*made.stats, *entry.stats, "max_hp"}
        remembered = {
            key: value for key, value in self._next.items() if ":" in key or key in spoken
        }
        return replace(made, imported=old.imported | {self._source: remembered})

    def is_news(self, field: str) -> bool:
        if field not in self._entry.fields:
            return False
        mark = self._next[f":{field}"] = mark_of(self._entry.fields[field])
        return self._last.get(f":{field}") != mark

    def _has_changed(self, key: str, now: int | None) -> bool:
        return key in self._last and self._last[key] != now

    def _remark(self, words: str) -> None:
        self._reading.remarks.append(f"{self._old.name} {words}")

    def _number(
        self, key: str, now: int | None, said: int | None, *, counts: bool = False
    ) -> int | None:
        """Of what `counts` something, a gain in play is never taken away."""
        last = self._last.get(key)
        self._next.pop(key, None)
        self._next |= {} if said is None else {key: said}
        if self._reading.overwrite:
            return said
        is_gain = counts and (now or 0) > max(last or 0, said or 0)
        self.meets_play |= now != said and (is_gain or self._has_changed(key, now))
        if self._last and said == last:
            return now
        return now if is_gain else said

    def _stats(self, game: Game | None) -> dict[str, int]:
        entry, old = self._entry, self._old
        given = in_game_order(game, entry.given)
        has_scores = game and all(stat in given for stat in game.characteristics)
        stats = in_game_order(game, old.stats) if has_scores else dict(old.stats)
        said: dict[str, int | None] = {
            stat: None
            for stat in [
                *entry.stats,
                *(s for s in entry.blank if s in self._last or self._reading.overwrite),
            ]
            if stat not in VITALS and own_or_counterpart(game, stat, given) not in given
        }
        for stat, value in (said | given).items():
            if stat in HEALTH:
                continue
            now = stats.pop(own_or_counterpart(game, stat, stats), None)
            number = self._number(stat, now, value, counts=stat in _TALLIES)
            stats |= {} if number is None else {stat: number}
            if number != value and None not in (number, value):
                self._kept.append(f"{label_of(stat)} {number} (the file has {value})")
        return {
            k: v for k, v in stats.items() if not has_scores or k not in TITLES or k in said | given
        }

    def _with_health(self, made: Character, game: Game | None) -> Character:
        """A file gives the maximum, and a roster the wounds of one whom play has not touched."""
        given = {stat: value for stat, value in self._entry.given.items() if stat in HEALTH}
        said = given.get("max_hp", given.get("hp"))
        most = None if said is None else self._number("max_hp", made.max_hp, said)
        is_untouched = self._last.get("hp") == made.hp
        if "hp" in given and not self._entry.source:
            self.meets_play |= given["hp"] != made.hp and self._has_changed("hp", made.hp)
            self._next["hp"] = given["hp"]
        if (hp := made.hp) is None:
            if said is not None and given.get("hp", said) > said:
                self._remark(
                    f"has {given.pop('hp')} hit points in the file, which is above the maximum."
                )
            return replace(made, stats=in_game_order(game, made.stats | with_whole_health(given)))
        if most and is_untouched and given.keys() >= {"hp", "max_hp"} and given["hp"] <= most:
            hp = given["hp"]
            if (hp, most) != (made.hp, made.max_hp):
                return _with_hit_points(made, game, hp, most)
        if most is None or most < 1 or most == made.max_hp:
            return made
        if made.max_hp != hp >= most:
            self._remark(
                f"has {hp} of {made.max_hp} hit points, and keeps them. /char edit changes them."
            )
            return made
        return _with_hit_points(made, game, most if hp == made.max_hp else hp, most)

    def _forget(self, kind: str) -> list[str]:
        """The names of that kind which the last file had."""
        self._next = {k: v for k, v in self._next.items() if not k.startswith(f"{kind}:")}
        return [key.partition(":")[2] for key in self._last if key.startswith(f"{kind}:")]

    def _items(self) -> tuple[str, ...]:
        inventory, cell = self._old.inventory, self._entry.fields.get("items")
        if cell is None:
            return inventory
        typed = [each for each in cell.split(ITEM_SEPARATOR) if each.strip()]
        self._turn.check_limit(MOST_ITEMS, len(typed), "Take some out of the file.")
        listed = tuple(map(item_name, typed))
        had, said, beyond = stacks_of(inventory), stacks_of(listed), []
        known = dict.fromkeys([*self._forget("item"), *said])
        self.meets_play |= bool(had.keys() - known.keys())
        for key in known:
            now, count = (each[key].count if key in each else None for each in (had, said))
            more = (self._number(f"item:{key}", now, count, counts=True) or 0) - (now or 0)
            if more > 0 and len(inventory) >= self._turn.limit(MOST_ITEMS):
                beyond.append(said[key].name)
                del self._next[f"item:{key}"]
            elif more and self._old.key:
                inventory = with_more(inventory, (had.get(key) or said[key]).name, more)
        self._no_room(beyond)
        return listed if self._reading.overwrite or not self._old.key else inventory

    def _defences(self) -> Defences:
        lists = {}
        for how in filter(self._entry.fields.__contains__, DEFENCES):
            cell = self._entry.fields[how]
            said = read_defences(
                self._old.defences, how, "=", NONE if fold(cell) in EMPTY else cell
            )
            had, listed, last = (
                getattr(self._old.defences, how),
                getattr(said, how),
                self._forget(how),
            )
            stay = (
                [] if self._reading.overwrite else [e for e in had if e in listed or e not in last]
            )
            lists[how] = tuple(
                dict.fromkeys([*stay, *(each for each in listed if each not in last)])
            )
            self._next |= {f"{how}:{each}": 1 for each in listed}
        return replace(self._old.defences, **lists)

    def _actions(self) -> tuple[Action, ...]:
        actions = self._parts(
            "action", self._old.actions, self._entry.actions, self._turn.limit(MOST_ACTIONS)
        )
        names = {counter_key(each.name) for each in actions}
        lost = [each for each in actions if not names.issuperset(map(counter_key, each.steps))]
        for each in lost if self._entry.actions is not None else ():
            self._next.pop(f"action:{counter_key(each.name)}", None)
            lacking = next(step for step in each.steps if counter_key(step) not in names)
            self._remark(f"can't have {each.name}, for want of {lacking}.")
        return (
            actions if self._entry.actions is None else tuple(e for e in actions if e not in lost)
        )

    def _parts(
        self, kind: str, had: tuple[Part, ...], said: Iterable[Part] | None, most: int
    ) -> tuple[Part, ...]:
        """What was taken off in play stays off, and what was added or changed there stays on."""
        if said is None:
            return had
        parts = {counter_key(each.name): each for each in had}
        listed, beyond = {counter_key(each.name): each for each in said}, []
        last = {key: self._last[f"{kind}:{key}"] for key in self._forget(kind)}
        for key in parts.keys() - listed.keys():
            if self._reading.overwrite or last.get(key) == _mark(parts[key]):
                del parts[key]
        for key, part in listed.items():
            if key not in parts and key not in last and len(parts) >= most:
                beyond.append(part.name)
                continue
            self._next[f"{kind}:{key}"] = _mark(part)
            if key not in last or (key in parts and last[key] != _mark(part)):
                parts[key] = _as_spent(part, parts.get(key))
        self._no_room(beyond)
        return tuple(parts.values())

    def _no_room(self, names: list[str]) -> None:
        if names:
            self._remark(f"has no room for {some_of(names)}.")


def _with_hit_points(character: Character, game: Game | None, hp: int, most: int) -> Character:
    changed = character.with_hit_points(hp, most)
    return replace(changed, stats=in_game_order(game, changed.stats), uncapped=False)


def _as_spent(part: Part, old: Part | None) -> Part:
    """A counter whose maximum changes stays as many short of it."""
    if isinstance(part, Counter) and isinstance(old, Counter) and part.most and old.most:
        return replace(part, left=max(0, part.most - (old.most - old.left)))
    return part
