"""Whom a name, or the start of one, can mean. For a player, what is hidden does not exist."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from mcm.personalities.characters import Character
from mcm.personalities.characters.roster import (
    HIDDEN_SHEETS,
    SHEETS,
    keys_holding,
    name_key,
    slots_by_name,
    without_gaps,
)
from mcm.personalities.fights.cast import (
    Fighter,
    as_fighter,
    fighter_for,
    in_full,
    monsters_in_outline,
    numbered,
    party,
    with_sheet,
)
from mcm.plugin import Refusal, Turn, fold, meant_elsewhere, quoted, remembered, suggest

MOST_OFFERED = 20

_SELF = ("me", "myself", "self")
_NO_STARTS = ("all", "player", "last", "party", "the", "of", "and")
_AS_SPACES = str.maketrans("_-", "  ", "'.,")
_NUMBERED = re.compile(
    r"(?P<stem>.*?[^ #-])(?: ?(?P<mark>#)| |-)?(?<!\d)(?P<first>\d{1,6})"
    r"(?:(?:[-–—−]|\.\.)(?P<again>\D*?)[ #]?(?P<last>\d{1,6}))?"
)
_REF = re.compile(r"([^\s@]+)@(\d{1,12})")
_LONGEST = 120


@dataclass(frozen=True)
class Found:
    fighters: list[Fighter]
    exact: bool = True
    kind: str = ""
    """Set if the words name a kind of monster, or start the name of just one."""
    together: bool = False
    """The words mean all of them, as a kind or a range does, and not one or another."""
    stem: str = ""
    """What stood before a monster's number."""
    missing: str = ""
    """A numbered monster that the words ask for, and that is not there."""


@remembered
def _monsters_by_name(turn: Turn, leads: bool) -> Mapping[str, Fighter]:
    return {fold(each.name): each for each in monsters_in_outline(turn, leads)}


@remembered
def _monsters_by_kind(turn: Turn, leads: bool) -> Mapping[str, list[Fighter]]:
    kinds: dict[str, list[Fighter]] = {}
    for each in monsters_in_outline(turn, leads):
        assert each.monster is not None
        shown = each.monster.name
        for kind in {fold(shown), fold(each.monster.kind if leads else shown)}:
            kinds.setdefault(kind, []).append(each)
    return kinds


@remembered
def _words_of_kinds(turn: Turn, leads: bool) -> list[tuple[str, str]]:
    return [(kind, _spaced(kind)) for kind in _monsters_by_kind(turn, leads)]


class Directory:
    """Made for one line. It searches monsters in outline, and reads in full only those it finds."""

    def __init__(self, turn: Turn, *, only_monsters: bool = False) -> None:
        self.turn = turn
        self.leads = turn.player.leader
        self.only_monsters = only_monsters
        self._named = _monsters_by_name(turn, self.leads)
        self._kinds = _monsters_by_kind(turn, self.leads)
        self._outlines = monsters_in_outline(turn, self.leads)
        self._kind_words = _words_of_kinds(turn, self.leads)

    @cached_property
    def monsters(self) -> list[Fighter]:
        return [in_full(self.turn, each) for each in self._outlines]

    def find(self, name: str) -> Found | None:
        wanted = " ".join(fold(name[:_LONGEST]).split())
        if len(name) > _LONGEST or not wanted.removeprefix("@")[:1].isalpha():
            return None
        if self.leads and (ref := _REF.fullmatch(wanted)):
            return self._in_full(self._by_ref(ref[1], int(ref[2])))
        return self._in_full(
            self._exactly(wanted) or self._by_number(wanted) or self._by_start(wanted)
        )

    def exactly(self, wanted: str) -> Found | None:
        return self._in_full(self._exactly(wanted))

    def _in_full(self, found: Found | None) -> Found | None:
        if found is None:
            return None
        fighters = [in_full(self.turn, each) if each.monster else each for each in found.fighters]
        return replace(found, fighters=fighters)

    def _exactly(self, wanted: str) -> Found | None:
        """What is hidden goes before a namesake, so that what was meant for it stays unseen."""
        kind = self._kinds.get(wanted, [])
        whole_kind = Found(kind, kind=wanted, together=True) if kind else None
        if any(each.hidden for each in kind):
            return whole_kind
        if slot := self._hidden_slots.get(name_key(wanted)):
            return Found([*map(with_sheet, self._sheets([], [slot]))])
        if monster := self._named.get(wanted):
            return Found([monster], stem=_stem_of(monster))
        person = None if self.only_monsters else self.person(wanted.removeprefix("@"))
        return Found([person]) if person else whole_kind

    def unknown(self, name: str) -> Refusal:
        if hint := meant_elsewhere(self.turn, lambda: self._is_a_monster(name)):
            fetch = " *npc bring fetches monsters from there." * self.leads
            return Refusal(f"There is no monster {quoted(name)} here.{hint}{fetch}", "not_found")
        names = [each.name for each in self._outlines]
        if self.only_monsters:
            near = suggest(name, [*self._kinds, *(each for each in names if "#" not in each)])
            text = f"There is no monster {quoted(name)}.{near} *npc list shows them."
            return Refusal(text, "not_found")
        names += [each.name for each in self._sheetless_henchmen]
        names += [
            each.name for each in self._sheets(self._slots.values(), self._hidden_slots.values())
        ]
        near = suggest(name, [*names, *self.turn.names_near(name)])
        if fold(name) == "all":
            near = " Write party for the players, or a kind of monster for all of those."
        lists = "*npc list and /who show" if self.leads else "/order and /who show"
        text = f"Nobody here is named {quoted(name)}.{near or f' {lists} the names.'}"
        return Refusal(text, "not_found")

    def person(self, wanted: str) -> Fighter | None:
        """The member, character or henchman whom all know by this folded name."""
        turn = self.turn
        if member := turn.find_member(wanted):
            return as_fighter(member)
        key = name_key(wanted)
        if key in self._slots and (sheet := SHEETS.get(turn, self._slots[key])):
            return fighter_for(turn, sheet)
        named = [each for each in self._sheetless_henchmen if fold(each.name) == wanted]
        if named:  # Two players may each have a Rolf.
            return min(named, key=lambda each: each.owner != turn.player_id)
        return as_fighter(turn.player) if wanted in _SELF else None

    def _is_a_monster(self, name: str) -> bool:
        """In the thread that the turn is now in, which need not be this directory's."""
        found = Directory(self.turn, only_monsters=True).find(name)
        return found is not None and found.exact

    def _by_ref(self, name: str, serial: int) -> Found:
        """A button's `goblin1@17`. One that was hidden then must not be acted on in sight."""
        for each in self._outlines:
            if each.monster and each.monster.serial == serial:
                is_named_so = _spaced(each.name.partition("#")[0]) == _spaced(name.split("#")[0])
                if is_named_so:
                    return Found([each])
        raise Refusal("The monsters had changed. Nothing was done.", "stale")

    def _by_number(self, wanted: str) -> Found | None:
        """`gob2`, `goblin 2`, `goblin1-4`. A number is never the start of a longer one."""
        typed = _NUMBERED.fullmatch(wanted)
        if typed is None:
            return None
        stem, kinds = typed["stem"], self._kinds_before_a_number(typed["stem"])
        if not kinds or (typed["again"] and self._kinds_before_a_number(typed["again"]) != kinds):
            return None
        first, last = sorted((int(typed["first"]), int(typed["last"] or typed["first"])))
        is_hidden = bool(typed["mark"]) and any(m.hidden for k in kinds for m in self._kinds[k])
        bearers: dict[int, dict[str, Fighter]] = {}
        for kind in kinds:
            of_kind = [each for each in self._kinds[kind] if each.hidden == is_hidden]
            # A number goes with the name that it was given under, where any monster bears that.
            so_named = [each for each in of_kind if fold(_stem_of(each)).rstrip("#") == kind]
            for each in so_named or of_kind:
                bearers.setdefault(_number_of(each), {})[each.id] = each
        if not is_hidden:
            bearers = self._by_former_number(kinds) | bearers
        stem += "#" * is_hidden
        fighters: list[Fighter] = []
        for number in range(first, last + 1):
            if number not in bearers:
                missing = f"{stem}{number}" if is_hidden else numbered(stem, number)
                of_kind = [each for kind in kinds for each in self._kinds[kind]]
                return Found(of_kind, exact=False, missing=missing)
            fighters += bearers[number].values()
        is_plain = len(fighters) == last - first + 1
        return Found(fighters, together=is_plain, stem=stem)

    def _by_former_number(self, kinds: list[str]) -> dict[int, dict[str, Fighter]]:
        """After `*hide goblin1` it is still that to a leader, until another takes the number."""
        bearers: dict[int, dict[str, Fighter]] = {}
        for each in (each for kind in kinds for each in self._kinds[kind] if each.hidden):
            if each.monster and each.monster.hidden_as:
                bearers.setdefault(each.monster.hidden_as, {})[each.id] = each
        return bearers

    def _kinds_before_a_number(self, stem: str) -> list[str]:
        """When the goblins are gone, `goblin1` must not come to mean `goblin boss1`."""
        if stem in self._kinds:
            return [stem]
        start = _spaced(stem)
        return [k for k, words in self._kind_words if start in words and f"{start} " not in words]

    def _by_start(self, wanted: str) -> Found | None:
        if wanted in _NO_STARTS:
            return None
        start = _spaced(wanted.removeprefix("@"))
        kinds = [] if wanted[0] == "@" else [k for k, w in self._kind_words if _starts(start, w)]
        found = {each.id: each for kind in kinds for each in self._kinds[kind]}
        of_kinds = len(found)
        if not self.only_monsters:
            found |= {each.id: each for each in islice(self._people(start), MOST_OFFERED)}
        if not found:
            return self._by_plural(wanted)
        whole = [kind for kind in kinds if len(self._kinds[kind]) == of_kinds == len(found)]
        return Found(list(found.values()), exact=False, kind=whole[0] if whole else "")

    def _by_plural(self, wanted: str) -> Found | None:
        endings = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"))
        ones = [wanted.removesuffix(many) + one for many, one in endings if wanted.endswith(many)]
        kinds = [one for one in ones if one in self._kinds]
        exact = bool(kinds)
        kinds = kinds or [k for one in ones for k, w in self._kind_words if w.endswith(f" {one}")]
        fighters = list({each.id: each for kind in kinds for each in self._kinds[kind]}.values())
        if kinds and len(fighters) == len(self._kinds[kinds[0]]):
            return Found(fighters, exact, kinds[0], together=True)
        return Found(fighters, exact=False) if fighters else None

    def _people(self, start: str) -> Iterator[Fighter]:
        turn, key = self.turn, start.replace(" ", "")
        for name in turn.names_near(key) if start.count(" ") == 1 else ():
            if _starts(start, _spaced(name)) and (member := turn.find_member(name)):
                yield as_fighter(member)
        yield from (each for each in self._sheetless_henchmen if _starts(start, _spaced(each.name)))
        seen = (self._slots[name] for name in keys_holding(turn, key))
        hidden = (slot for name, slot in self._hidden_slots.items() if key in without_gaps(name))
        for sheet in self._sheets(seen, hidden):
            if _starts(start, _spaced(sheet.name)):
                yield fighter_for(turn, sheet)

    def _sheets(self, seen: Iterable[str], hidden: Iterable[str] = ()) -> Iterator[Character]:
        for shelf, slots in ((HIDDEN_SHEETS, hidden), (SHEETS, seen)):
            yield from filter(None, (shelf.get(self.turn, slot) for slot in slots))

    @cached_property
    def _slots(self) -> Mapping[str, str]:
        return slots_by_name(self.turn, False)

    @cached_property
    def _hidden_slots(self) -> Mapping[str, str]:
        return slots_by_name(self.turn, True) if self.leads and not self.only_monsters else {}

    @cached_property
    def _sheetless_henchmen(self) -> list[Fighter]:
        return [each for each in party(self.turn) if not (each.is_member or each.sheet)]


def _spaced(name: str) -> str:
    """Its words, each after one space."""
    return " " + " ".join(fold(name).translate(_AS_SPACES).split())


def _starts(start: str, words: str) -> bool:
    """Both are `_spaced`. `guard1` does not start `guard12`."""
    at = words.find(start)
    return at >= 0 and not (start[-1].isdigit() and words[at + len(start) :][:1].isdigit())


def _number_of(fighter: Fighter) -> int:
    assert fighter.monster is not None
    return fighter.monster.number or int(fighter.name.partition("#")[2] or 1)


def _stem_of(fighter: Fighter) -> str:
    assert fighter.monster is not None
    return f"{fighter.monster.kind}#" if fighter.hidden else fighter.monster.name
