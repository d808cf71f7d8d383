"""`mcm verify` and the page's checker, on games of cards that are honest and that are not."""

import asyncio
import json
import random
import re
from pathlib import Path

from mcm.core.rolls.shuffles import order_from
from mcm.personalities.cards.decks import Deck
from tests.browser.forging import tampered
from tests.browser.test_checker import agreed, players, whole_export
from tests.hub.test_fair_dice import of_kind
from tests.support.processes import mcm

__all__ = ["players"]

PLOT = "*deck add plot\n3x Ambush: Foes strike first.\n2x Éclair 🔥\nStorm\n4x Truce"


async def an_evening(players, rng, steps):
    gm = players["gm"]
    await gm("*deck add poker jokers")
    await gm(PLOT)
    for _ in range(steps):
        who, other = rng.sample(sorted(players), 2)
        deck, hand = rng.choice(["poker", "plot"]), (await players[who]("/hand"))["data"]["cards"]
        cards = ", ".join(rng.sample(hand, min(len(hand), rng.randint(1, 2))))
        own = [f"/draw {deck} 2", f"/play {cards}", f"/discard {cards}", f"/pass {other} {cards}"]
        verbs = ["deal {} all 1", "turn {} 2", "sweep {}", "peek {} 2", "peek {} bob"]
        verbs += ["recall {} bob", f"shuffle {{}} {rng.choice(['', 'discards', 'rest', 'all'])}"]
        if rng.random() < 0.6:
            await players[who].attempt(rng.choice(own))
        else:
            await gm.attempt(rng.choice(["*undo", *(f"*deck {v.format(deck)}" for v in verbs)]))
    for line in ("*deck remove plot", "*deck unseal plot", "*deck recall poker"):
        await gm(line)
    await gm("*unseal deck poker")


async def test_every_kind_of_move_verifies_and_both_checkers_name_the_same_forgeries(players):
    rng = random.Random(1)
    await an_evening(players, rng, 160)
    for name in ("gm", "bob"):
        events = json.loads(await whole_export(players[name]))["events"]
        moves = of_kind(events, "cards")
        assert len({each["data"]["move"] for each in moves}) == 12
        forgeries = [tampered(rng, events, kinds=("cards", "deck-unseal")) for _ in range(150)]
        honest, *forged = agreed(list(map(json.dumps, [events, *forgeries])))
        assert honest == {"accused": [], "cards_matched": len(moves) - 1, "cards_sealed": 1}
        assert sum(bool(each["accused"]) for each in forged) > 100


async def test_a_server_that_deals_from_the_bottom_is_caught(players, monkeypatch, tmp_path):
    gm, bob, honest = players["gm"], players["bob"], Deck.take

    def from_the_bottom(deck, count):
        honest(deck, count)
        return deck.piles.stock[-count:]

    await gm("*deck add poker")
    monkeypatch.setattr(Deck, "take", from_the_bottom)
    await bob("/draw")
    await bob(f"/play {(await bob('/hand'))['data']['cards'][0]}")
    await gm("*deck unseal poker")
    exports = [await whole_export(players[name]) for name in ("bob", "alice")]
    draw, play = of_kind(json.loads(exports[0])["events"], "cards")[1:3]
    assert [each["accused"] for each in agreed(exports)] == [[draw["id"]], [play["id"]]]
    (tmp_path / "bob.json").write_text(exports[0], encoding="utf-8")
    done = await asyncio.to_thread(mcm, "verify", str(tmp_path / "bob.json"), check=False)
    assert done.returncode == 1 and "the deck poker: the shuffle gives" in done.stdout


async def test_a_private_deck_is_checked_by_those_who_saw_all_of_it(players):
    gm = players["gm"]
    for line in ("*thread open den alice", "/thread den", "*deck add own", "*deck turn own"):
        await gm(line)
    for line in ("*thread add den bob", "*deck turn own", "*deck unseal own"):
        await gm(line)
    assert agreed([await whole_export(players[name]) for name in ("alice", "bob", "carol")]) == [
        {"accused": [], "cards_matched": 3, "cards_sealed": 1},
        {"accused": [], "cards_partial": 1, "cards_sealed": 1},
        {"accused": []},
    ]


async def test_a_restored_room_shuffles_what_is_left_under_a_new_key(players, sqlite):
    gm, bob = players["gm"], players["bob"]
    await gm("*deck add poker")
    await bob("/draw 5")
    hand, top = await bob("/hand"), await gm("*deck peek poker 47")
    await asyncio.to_thread(mcm, "rooms", "reseal", "--database", sqlite)
    assert (await gm("*undo"))["data"]["undone"] is False
    assert (await bob("/hand"))["data"] == hand["data"]
    before, after = top["data"]["cards"], (await gm("*deck peek poker 47"))["data"]["cards"]
    assert before != after and sorted(before) == sorted(after)
    await gm("*deck recall poker bob")
    await gm("*deck unseal poker")
    export = await whole_export(bob)
    assert "copied or restored" in export
    assert agreed([export]) == [{"accused": [], "cards_matched": 6, "cards_sealed": 1}]


async def test_whoever_takes_a_removed_accounts_name_gets_none_of_its_cards(players, sqlite, hubs):
    gm = players["gm"]
    await gm("*deck add poker")
    await gm("*deck deal poker carol 3")
    await asyncio.to_thread(mcm, "accounts", "remove", "carol", "--database", sqlite)
    carol = await (await hubs.start(sqlite)).player("carol", "crypt")
    assert (await carol("/hand"))["data"]["cards"] == []
    for line in ("*deck deal poker carol 1", "*deck recall poker carol", "*deck unseal poker"):
        await gm(line)
    assert agreed([await whole_export(gm)])[0]["accused"] == []


def test_the_documented_shuffle_is_the_servers():
    text = (Path(__file__).parents[2] / "docs/building/verifier.md").read_text(encoding="utf-8")
    order = re.search(r"come out as `([\d, ]+)`", text)[1]
    key = bytes(range(32))
    assert order == ", ".join(map(str, order_from(key.hex(), range(8))))
