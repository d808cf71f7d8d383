"""Checks an export's cards against their shuffles' keys. docs/building/verifier.md says how."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from mcm.core.model.events import Data
from mcm.core.rolls.seals import MARK_DIGITS, hash_of
from mcm.core.rolls.shuffles import digest_of, order_from
from mcm.transcripts.reading import Logged

KINDS = ("cards", "deck-unseal")
_DAMAGE = (LookupError, TypeError, AttributeError, ValueError)

Cards = tuple[int, ...]


class _Fault(Exception):
    pass


@dataclass
class Run:
    """One deck, from its first shuffle to its unsealing."""

    deck: str
    moves: list[Logged] = field(default_factory=list)
    unsealings: list[Logged] = field(default_factory=list)
    standing: str = "faulty"
    """Or else `matched`, `sealed`, or `partial` if a private thread keeps some of it back."""
    fault: tuple[Logged, str] | None = None


@dataclass(frozen=True)
class _Piles:
    stock: Cards = ()
    discards: Cards = ()
    table: Cards = ()
    hands: dict[str, Cards] = field(default_factory=dict)

    def holding(self, who: str, cards: Cards) -> "_Piles":
        return replace(self, hands={**self.hands, who: cards})


def checked_runs(entries: list[Logged]) -> list[Run]:
    runs: dict[str, Run] = {}
    for entry in entries:
        data = entry.data or {}
        if entry.type == "info" and data.get("kind") in KINDS:
            run = runs.setdefault(str(data.get("run")), Run(str(data.get("deck"))[:64]))
            (run.moves if data["kind"] == "cards" else run.unsealings).append(entry)
    for run in runs.values():
        _check(run)
    return list(runs.values())


def _check(run: Run) -> None:
    entry = (run.moves or run.unsealings)[0]
    try:
        for entry in _steps(run):  # noqa: B007 (The last one is where a fault lies.)
            pass
    except _Fault as fault:
        run.fault = entry, str(fault)
    except _DAMAGE:
        run.fault = entry, "its data, or what was published about it, is damaged"


def _steps(run: Run) -> Iterator[Logged]:
    """Yields each event before it is checked."""
    entries = run.moves + run.unsealings
    is_walled, last_id = any(each.private and each.thread for each in entries), 0
    for n, entry in enumerate(entries, start=1):
        yield entry
        data = entry.data or {}
        stated = data["n"] if n <= len(run.moves) else data["count"] + 1
        if is_walled and stated > n:
            run.standing = "partial"
            return
        _need(stated == n and entry.id > last_id, "a move is missing, doubled or out of order")
        last_id = entry.id
    if not run.unsealings:
        run.standing = "sealed"
        return
    replay = _Replay(run.unsealings[0].data or {})
    for entry in run.moves:
        yield entry
        replay.follow(entry.data or {}, entry.text)
    run.standing = "matched"


def _need(holds: object, otherwise: str) -> None:
    if not holds:
        raise _Fault(otherwise)


class _Replay:
    """Makes each move again, with every card known."""

    def __init__(self, published: Data) -> None:
        self._names: list[str] = published["names"]
        self._keys: list[str] = list(published["keys"])
        self._hidden: dict[str, list[int]] = published["hidden"]
        self._first = {name: at for at, name in reversed(list(enumerate(self._names)))}
        self._after = [_Piles(stock=tuple(self._first[name] for name in self._names))]

    def follow(self, data: Data, text: str) -> None:
        _need(data["n"] > 1 or data["move"] == "shuffle", "the deck was not shuffled first")
        piles, moved = self._made(data, self._after[-1])
        if "cards" in data or data["move"] in ("turn", "play"):
            due = [self._names[card] for card in moved]
            _need(data["cards"] == due, f"the shuffle gives {', '.join(due)[:200]}")
        counts = data.get("count", 0), data["left"]
        _need(counts == (len(moved), len(piles.stock)), "its count of cards is wrong")
        told = [*data.get("cards", ()), *(data[k] for k in ("who", "to", "hash") if k in data)]
        _need(all(each in text for each in told), "its words were changed")
        self._after.append(piles)

    def _made(self, data: Data, piles: _Piles) -> tuple[_Piles, Cards]:
        move, who = data["move"], data.get("who", "")
        hand, top = piles.hands.get(who, ()), piles.stock[: data.get("count", 0)]
        match move:
            case "shuffle":
                piles = self._shuffled(data, piles)
                return piles, piles.stock
            case "deal" | "draw":
                return replace(piles.holding(who, hand + top), stock=piles.stock[len(top) :]), top
            case "turn":
                return replace(piles, stock=piles.stock[len(top) :], table=piles.table + top), top
            case "play" | "discard" | "pass":
                return self._from_hand(data, piles)
            case "recall":
                return replace(piles.holding(who, ()), discards=piles.discards + hand), hand
            case "sweep":
                return replace(piles, table=(), discards=piles.discards + piles.table), piles.table
            case "peek":
                return piles, hand if who else top
            case "undo":
                _need(0 < data["step"] < data["n"], "it goes back to no earlier move")
                return self._after[data["step"]], ()
            case "remove":
                return piles, ()
        raise ValueError(move)

    def _shuffled(self, data: Data, piles: _Piles) -> _Piles:
        key, gathers = self._keys.pop(0), data["gathers"]
        _need(hash_of(key) == data["hash"], "the published key does not have this hash")
        if data["n"] == 1:
            is_its = data["run"] == data["hash"][:MARK_DIGITS]
            is_sealed = is_its and data["listed"] == digest_of(key, self._names)
            _need(is_sealed, "the published list of cards is not the one that was sealed")
        cards = list(piles.stock)
        if "discards" in gathers:
            cards, piles = [*cards, *piles.discards], replace(piles, discards=())
        if "table" in gathers:
            cards, piles = [*cards, *piles.table], replace(piles, table=())
        if "hands" in gathers:
            cards += (card for hand in piles.hands.values() for card in hand)
            piles = replace(piles, hands={})
        return replace(piles, stock=order_from(key, cards))

    def _from_hand(self, data: Data, piles: _Piles) -> tuple[_Piles, Cards]:
        move, who = data["move"], data["who"]
        if move == "play":
            cards = tuple(self._first.get(name, -1) for name in data["cards"])
        else:
            cards = tuple(self._hidden[str(data["n"])])
        rest = list(piles.hands.get(who, ()))
        for card in cards:
            _need(card in rest, f"{who} did not hold that card")
            rest.remove(card)
        piles = piles.holding(who, tuple(rest))
        if move == "pass":
            return piles.holding(data["to"], piles.hands.get(data["to"], ()) + cards), cards
        if move == "play":
            return replace(piles, table=piles.table + cards), cards
        return replace(piles, discards=piles.discards + cards), cards
