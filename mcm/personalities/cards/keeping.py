"""Adding and removing decks, and publishing their keys."""

from collections import Counter
from typing import Literal

from mcm.personalities.cards.data import DeckUnsealData
from mcm.personalities.cards.decks import Deck
from mcm.personalities.cards.finding import deck_named, decks_in_reach, every_deck
from mcm.personalities.cards.lists import read_cards
from mcm.personalities.cards.packs import PACKS
from mcm.personalities.cards.playing import DeckName
from mcm.personalities.cards.state import (
    FACES,
    MOST_DECKS,
    MOST_REMOVED,
    PILES,
    RECORDS,
    REMOVED,
    Faces,
    Piles,
    Record,
    Removed,
    personality,
)
from mcm.personalities.plurals import counted
from mcm.plugin import FORGOTTEN, RESEALED, Body, Name, Refusal, Turn, fold, suggest

MOST_KEYS_IN_WORDS = 5


def _is_whole(typed: str) -> bool:
    """A paste follows even a misspelt `custom`, and must not be said."""
    return not any(suggest(word, ["custom"]) for word in typed[:200].split()[1:])


@personality.command(
    "*deck add",
    example="*deck add poker standard",
    usage="NAME [standard|jokers|tarot|custom]",
    secret=True,
    deed=False,
    first=True,
    is_whole=_is_whole,
)
def add(
    turn: Turn,
    name: Name,
    kind: Literal["standard", "jokers", "tarot", "custom"] | None = None,
    cards: Body | None = None,
) -> None:
    """Bring a shuffled deck to the table: 52 cards, 54 with jokers, 78 of tarot, or your own.

    Put your own on the lines below, one on each, as in `3x Ambush: Foes strike first.` To send
    them a line at a time, end the first line with `custom`.
    """
    if taken := next((deck for deck in decks_in_reach(turn) if deck.key == fold(name)), None):
        fix = "Choose another name, or *deck remove it."
        raise Refusal(f"There is a deck {taken.name} already. {fix}", argument="name")
    turn.check_limit(MOST_DECKS, PILES.count(turn) + 1)
    if kind and (kind == "custom") != bool(cards):
        raise Refusal("Give either a kind of deck, or cards on the lines below.", argument="kind")
    faces = read_cards(turn, cards) if cards else Faces(PACKS[kind or "standard"])
    FACES.put(turn, fold(name), faces)
    deck = Deck(turn, turn.thread, Piles(name))
    deck.start(f"{turn.player.name} shuffles a new deck, {name}")
    if cards:
        listed = (f"{f'{n}x ' * (n > 1)}{each}" for each, n in Counter(faces.names).items())
        turn.reply_secret(f"Read as: {'; '.join(listed)}. With a text: {len(faces.texts)}.")


@personality.command("*deck remove", example="*deck remove poker", usage="NAME", deed=False)
def remove(turn: Turn, name: DeckName, *, at: str | None = None) -> None:
    """Take a deck away, with its cards in the players' hands. You can still *deck unseal it."""
    deck = deck_named(turn, name, at)
    was_used = deck.record.count > len(deck.record.keys)
    deck.tell("remove", f"{turn.player.name} takes the deck {deck.name} away.")
    names = deck.faces.names
    with turn.speaking_in(deck.home):
        for state in (FACES, PILES, RECORDS):
            state.remove(turn, deck.key)
        if was_used:
            _keep_for_unsealing(turn, deck.name, names, deck.record)


def _keep_for_unsealing(turn: Turn, name: str, names: tuple[str, ...], record: Record) -> None:
    kept = sorted(REMOVED.all(turn).values(), key=lambda each: each.serial)
    REMOVED.put(turn, record.run, Removed(name, names, record, kept[-1].serial + 1 if kept else 1))
    news = f"*deck unseal {name} still lets the players check its shuffles."
    if len(kept) >= turn.limit(MOST_REMOVED):
        REMOVED.remove(turn, kept[0].record.run)
        news += f" The keys of the oldest removed deck, {kept[0].name}, are dropped for good."
    turn.reply(news)


@personality.command(
    "*deck unseal", "*unseal deck", example="*deck unseal poker", usage="NAME", deed=False
)
def unseal(turn: Turn, name: DeckName, *, at: str | None = None) -> None:
    """Publish the keys of a deck's shuffles, so that anyone can check that no card was stacked.

    Everyone can then work out every hand so far, and the whole list of cards. So all the cards are
    gathered and shuffled anew. If you removed an earlier deck of that name, this unseals only that
    one, and you can send it again for the present deck.
    """
    if at is None and _unseal_removed(turn, name):
        return
    deck = deck_named(turn, name, at)
    if at is None and deck.piles.hands:
        turn.hold_back(
            f"cards of {deck.name} are still in hands. Unsealing takes them back, and lets "
            "everyone work out what they were."
        )
    _publish(turn, deck.name, deck.faces.names, deck.record)
    deck.start(f"{deck.name} is gathered and shuffled anew")


def _unseal_removed(turn: Turn, name: str) -> bool:
    here = turn.thread
    for home in (here,) if here and here.private else (here, None):
        with turn.speaking_in(home):
            found = [each for each in REMOVED.all(turn).values() if fold(each.name) == fold(name)]
            for each in found:
                REMOVED.remove(turn, each.record.run)
        for each in sorted(found, key=lambda each: each.serial):
            _publish(turn, each.name, each.names, each.record)
        if found:
            turn.reply(f"That was the {found[0].name} that had been removed.")
            return True
    return False


def _publish(turn: Turn, name: str, names: tuple[str, ...], record: Record) -> None:
    data = DeckUnsealData(
        kind="deck-unseal",
        deck=name,
        run=record.run,
        count=record.count,
        keys=list(record.keys),
        names=list(names),
        hidden={n: list(cards) for n, cards in record.hidden.items()},
    )
    sizes = f"{counted(len(record.keys), 'shuffle')} and {counted(record.count, 'move')} in all"
    keys = "".join(f"\nkey {key}" for key in record.keys[:MOST_KEYS_IN_WORDS])
    more = "\nThe export has the other keys." * (len(record.keys) > MOST_KEYS_IN_WORDS)
    how = "`mcm verify` checks an /export json."
    turn.tell_room(f"The deck {name} is unsealed: {sizes}. {how}{keys}{more}", data)


@personality.provides(RESEALED)
def shuffle_what_may_be_known(turn: Turn) -> None:
    """Play went on after the copy was made, so someone may have seen what lies on top."""
    for deck in every_deck(turn):
        why = f"The room has been copied or restored, so what is left of {deck.name} is"
        with turn.speaking_in(deck.home):
            deck.shuffle(f"{why} shuffled anew", ["stock"])


@personality.provides(FORGOTTEN)
def recall_hands(turn: Turn, account_id: str) -> None:
    """As a move, so that the deck can still be checked."""
    for deck in every_deck(turn):
        if hand := next((each for each in deck.piles.hands if each.id == account_id), None):
            with turn.speaking_in(deck.home):
                deck.recall(hand)
