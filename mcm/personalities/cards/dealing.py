"""What a leader does with a deck during play."""

from collections.abc import Collection
from typing import Any, Literal

from msgspec.structs import replace

from mcm.personalities.cards.data import PeekReply, Pile
from mcm.personalities.cards.decks import EVERY_PILE, Deck
from mcm.personalities.cards.finding import deck_named, decks_of, homes_in_reach
from mcm.personalities.cards.playing import Count, DeckName
from mcm.personalities.cards.state import MOST_SHUFFLES, PILES, Hand, personality
from mcm.personalities.plurals import counted
from mcm.plugin import UNDONE, Member, Refusal, Text, Turn, check_present, fold, whole_number

MOST_NAMED = 100

_SHUFFLES: dict[str | None, tuple[tuple[Pile, ...], str]] = {
    None: (("stock", "discards", "table"), "all of {} that is in no hand"),
    "discards": (("stock", "discards"), "the discards back into {}"),
    "rest": (("stock",), "what is left of {}"),
    "all": (EVERY_PILE, "every card back into {}"),
}


@personality.command(
    "*deck deal", example="*deck deal poker all 5", usage="NAME PLAYER|all [N]", deed=True
)
def deal(turn: Turn, name: DeckName, player: Text, *, at: str | None = None) -> None:
    """Deal cards face down. Each player sees their own, and the others learn how many.

    `all` is everyone but the leaders, here or away. Put commas between several, as in `all, me`.
    """
    deck = deck_named(turn, name, at)
    whom, _, last = " ".join(player.split()).rpartition(" ")
    whom, n = (whom, whole_number(last, 1, 10_000)) if _is_a_number(last) else (player, 1)
    members = _members(turn, whom)
    deck.check_has(n * len(members))
    for member in members:
        deck.make_room_for(member)
        cards = deck.take(n)
        deck.hold(member, deck.piles.held_by(member.id) + cards)
        words = f"{member.name} is dealt {counted(n, 'card')} from {deck.name}"
        deck.confide("deal", words, cards, [member], who=member.name)


def _is_a_number(word: str) -> bool:
    return word.lstrip("+-").isdecimal()


def _members(turn: Turn, typed: str) -> list[Member]:
    names = [name for each in typed.split(",") if (name := each.strip(' "“”„'))]
    if len(names) == 1 and all(_is_plain_name(turn, word) for word in names[0].split()):
        names = names[0].split()
    if len(names) > MOST_NAMED:
        raise Refusal(f"Name at most {MOST_NAMED} players, or all.", "too_large")
    found: dict[str, Member] = {}
    for name in dict.fromkeys(names):
        if fold(name) == "all":
            found |= {each.id: each for each in turn.members() if not each.leader}
        else:
            member = _member(turn, name)
            check_present(turn, member.id, member.name)
            found[member.id] = member
    if not found:
        raise Refusal("Name a player who is here. `me` deals to you.", argument="player")
    return list(found.values())


def _is_plain_name(turn: Turn, word: str) -> bool:
    return fold(word) in ("all", "me") or turn.find_member(word.removeprefix("@")) is not None


def _member(turn: Turn, name: str) -> Member:
    return turn.player if fold(name) == "me" else turn.member_named(name)


@personality.command(
    "*deck turn", "*deck flip", example="*deck turn poker 3", usage="NAME [N]", deed=True
)
def turn_up(turn: Turn, name: DeckName, n: Count = 1, *, at: str | None = None) -> None:
    """Turn cards from the top of a deck face up on the table."""
    deck = deck_named(turn, name, at)
    cards = deck.take(n)
    deck.piles = replace(deck.piles, table=deck.piles.table + cards)
    deck.show("turn", f"{turn.player.name} turns up from {deck.name}", cards)


@personality.command("*deck sweep", example="*deck sweep poker", usage="NAME", deed=True)
def sweep(turn: Turn, name: DeckName, *, at: str | None = None) -> None:
    """Move the cards that lie face up on the table to the discard pile."""
    deck = deck_named(turn, name, at)
    table = deck.piles.table
    if not table:
        raise Refusal(f"No card of {deck.name} is on the table.")
    deck.piles = replace(deck.piles, table=(), discards=deck.piles.discards + table)
    words = f"{turn.player.name} sweeps {counted(len(table), 'card')} into {deck.name}'s discards."
    deck.tell("sweep", words, count=len(table))


@personality.command(
    "*deck shuffle", example="*deck shuffle poker", usage="NAME [discards|rest|all]", deed=True
)
def shuffle(
    turn: Turn,
    name: DeckName,
    which: Literal["discards", "rest", "all"] | None = None,
    *,
    at: str | None = None,
) -> None:
    """Shuffle the discards and the face-up cards back into a deck. Players keep their hands.

    With `discards`, the face-up cards stay on the table. With `rest`, only the cards that are still
    in the deck are shuffled. With `all`, the hands are shuffled in too.
    """
    deck = deck_named(turn, name, at)
    fix = f"*deck unseal {deck.name} starts the count again."
    turn.check_limit(MOST_SHUFFLES, len(deck.record.keys) + 1, fix)
    gathers, what = _SHUFFLES[which]
    deck.shuffle(f"{turn.player.name} shuffles {what.format(deck.name)}", gathers)


@personality.command("*deck recall", example="*deck recall poker", usage="NAME [PLAYER]", deed=True)
def recall(
    turn: Turn, name: DeckName, player: Text | None = None, *, at: str | None = None
) -> None:
    """Gather every card, even from the hands, and shuffle the deck.

    If you name a player, this only discards that player's hand, face down.
    """
    if player is None or fold(player) == "all":
        shuffle(turn, name, "all", at=at)
    else:
        deck = deck_named(turn, name, at)
        deck.recall(_hand_named(deck, player))


@personality.command(
    "*deck peek", example="*deck peek poker 3", usage="NAME [N|PLAYER]", deed=False
)
def peek(turn: Turn, name: DeckName, what: Text = "1") -> None:
    """Look at the top cards of a deck, or at a player's hand. The room is told that you looked."""
    deck, me = deck_named(turn, name), turn.player.name
    if _is_a_number(what):
        deck.check_has(1)
        cards = deck.piles.stock[: whole_number(what, 1)]
        where = f"the top {counted(len(cards), 'card')} of {deck.name}"
        deck.tell("peek", f"{me} looks at {where}.", count=len(cards))
    else:
        hand = _hand_named(deck, what)
        cards = hand.cards
        where = f"{hand.name}'s {counted(len(cards), 'card')} of {deck.name}"
        deck.tell("peek", f"{me} looks at {where}.", who=hand.name, count=len(cards))
    data = PeekReply(kind="peek", cards=deck.names(cards), looks=deck.looks(cards))
    turn.reply_secret(f"You see {where}: {deck.in_words(cards)}", data)


def _hand_named(deck: Deck, typed: str) -> Hand:
    """Its holder may have left."""
    name, hands = typed.strip('@"“”„'), deck.piles.hands
    if hand := next((each for each in hands if fold(each.name) == fold(name)), None):
        return hand
    member = _member(deck.turn, name)
    if hand := next((each for each in hands if each.id == member.id), None):
        return hand
    raise Refusal(f"{member.name} holds no card of {deck.name}.", "not_found")


@personality.provides(UNDONE)
def tell_of_undoing(turn: Turn, states: Collection[Any]) -> None:
    """An undo is a move too, or a checker could not follow the cards back."""
    if PILES not in states:
        return
    for home in homes_in_reach(turn):
        for deck in decks_of(turn, home):
            if deck.piles.at != deck.record.at:
                words = (
                    f"The cards of {deck.name} lie as they did before that. Whoever saw one still "
                    "knows it."
                )
                deck.tell("undo", words, step=int(deck.piles.at.partition(".")[2]))
