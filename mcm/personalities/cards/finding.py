"""Finds the deck and the cards that a line means. A refusal rests only on the sender's own hand."""

from collections import Counter
from dataclasses import dataclass

from mcm.personalities.cards.decks import Deck
from mcm.personalities.cards.packs import plainly
from mcm.personalities.cards.state import PILES, Cards
from mcm.personalities.stale import check_at
from mcm.plugin import Refusal, Thread, Turn, fold, meant_elsewhere, quoted, scenes, suggest

MOST_AT_ONCE = 100
CARD_WORK = 15
"""About how many microseconds it takes to name a card, or to look one up."""


@dataclass(frozen=True)
class Held:
    deck: Deck
    card: int
    name: str
    is_in_two_decks: bool

    @property
    def in_full(self) -> str:
        return f"{self.name} ({self.deck.name})"

    @property
    def typed(self) -> str:
        return self.in_full if self.is_in_two_decks else self.name


def homes_in_reach(turn: Turn) -> tuple[Thread | None, ...]:
    return (None, turn.thread) if turn.thread else (None,)


def decks_of(turn: Turn, home: Thread | None) -> list[Deck]:
    with turn.speaking_in(home):
        return [Deck(turn, home, piles) for _, piles in sorted(PILES.all(turn).items())]


def decks_in_reach(turn: Turn) -> list[Deck]:
    """The main room's and this thread's, by name. Of two with one name, the thread's."""
    found = {deck.key: deck for home in homes_in_reach(turn) for deck in decks_of(turn, home)}
    return [found[key] for key in sorted(found)]


def every_deck(turn: Turn) -> list[Deck]:
    """Those of all threads too, for what the host does to a room."""
    return [deck for scene in scenes(turn) for deck in decks_of(turn, scene)]


def deck_named(turn: Turn, name: str | None, at: str | None = None) -> Deck:
    """To make a move with. With no name, the only one."""
    decks = decks_in_reach(turn)
    meant = [deck for deck in decks if name is None or deck.key == fold(name)]
    meant = [deck for deck in meant if deck.is_usable] or meant
    listed = ", ".join(deck.name for deck in decks)
    if name is None and len(meant) > 1:
        raise Refusal(f"Name one of the decks: {listed}.", argument="name")
    if not meant:
        hint = name and meant_elsewhere(turn, lambda: PILES.get(turn, fold(name)))
        fix = f" The decks are: {listed}." if decks else " A leader adds one with *deck add NAME."
        which = f" {quoted(name)}" if name else ""
        raise Refusal(f"There is no deck{which} here.{hint or fix}", "not_found", argument="name")
    check_usable(meant[0])
    check_at(at, meant[0].piles.at, f"Cards of {meant[0].name} have moved since.")
    return meant[0]


def check_usable(deck: Deck) -> None:
    if not deck.is_usable:
        raise Refusal(
            f"The deck {deck.name} is the main room's, and everyone there would see its cards "
            "move. Use it from /thread main, or have a leader *deck add one for this thread.",
            "denied",
        )


def hand_of(decks: list[Deck], member_id: str) -> list[Held]:
    """Deck by deck, in the order of each one's list."""
    cards = [(deck, card) for deck in decks for card in sorted(deck.piles.held_by(member_id))]
    if cards:
        decks[0].turn.foresee(CARD_WORK * len(cards))
    named = [(deck, card, deck.faces.names[card]) for deck, card in cards]
    homes = Counter(name for name, _ in {(fold(name), deck.key) for deck, _, name in named})
    return [Held(deck, card, name, homes[fold(name)] > 1) for deck, card, name in named]


def picked(turn: Turn, typed: str, at: str | None) -> list[tuple[Deck, Cards]]:
    """The cards that are named, taken out of the sender's hand."""
    me = turn.player
    hand = hand_of(decks_in_reach(turn), me.id)
    check_at(at, len(hand), "Your hand has changed since.")
    if not hand:
        raise Refusal("You hold no cards. /decks lists the decks to /draw from.", "not_found")
    by_deck: dict[Deck, Cards] = {}
    for held in _Picker(hand).all_of(typed):
        check_usable(held.deck)
        rest = list(held.deck.piles.held_by(me.id))
        rest.remove(held.card)
        held.deck.hold(me, tuple(rest))
        by_deck[held.deck] = (*by_deck.get(held.deck, ()), held.card)
    return list(by_deck.items())


class _Picker:
    def __init__(self, hand: list[Held]) -> None:
        self._hand = hand
        self._by_words: dict[str, list[Held]] = {}
        self._by_meaning: dict[str, list[Held]] = {}
        for held in hand:
            for words in (held.name, held.in_full):
                self._by_words.setdefault(fold(words), []).append(held)
            meaning = plainly(held.name)
            short = ["joker"] * meaning.endswith(" joker")
            for words in (meaning, f"{meaning} ({held.deck.key})", *short):
                self._by_meaning.setdefault(words, []).append(held)

    def all_of(self, typed: str) -> list[Held]:
        """One card, or several on lines or between commas, or short names with spaces."""
        divider = "\n" if "\n" in typed else ","
        listed = [each for each in typed.split(divider) if each.strip()] or [typed]
        readings = (listed,) if divider == "\n" else ([typed], listed, typed.split())
        names = next((each for each in readings if all(map(self._matches, each))), listed)
        if len(names) > MOST_AT_ONCE:
            raise Refusal(f"Name at most {MOST_AT_ONCE} cards at once.", "too_large")
        left = Counter(self._hand)
        return [self._one(name.strip(), left) for name in names]

    def _matches(self, typed: str) -> list[Held]:
        if exact := self._by_words.get(fold(" ".join(typed.split()))):
            return exact
        name, bracket, deck = typed.rpartition(" (")
        in_full = f"{plainly(name)}{bracket}{fold(deck.strip())}"
        return self._by_meaning.get(plainly(typed)) or self._by_meaning.get(in_full, [])

    def _one(self, typed: str, left: Counter[Held]) -> Held:
        matches = list(dict.fromkeys(self._matches(typed)))
        if len(matches) > 1:
            ways = " or ".join(held.typed for held in matches)
            raise Refusal(f"Which one? Type {ways}.", argument="card")
        if not matches:
            near = suggest(typed, (held.typed for held in self._hand))
            fix = near or " /hand lists your cards."
            raise Refusal(f"You hold no {quoted(typed)}.{fix}", "not_found", argument="card")
        if not left[matches[0]]:
            raise Refusal(f"You hold fewer of {quoted(typed)} than that.", argument="card")
        left[matches[0]] -= 1
        return matches[0]
