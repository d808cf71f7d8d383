"""A line's work, as `Room.spend` counts it, follows what it touches and not the room's size."""

import math
from collections import Counter

from benchmarks.crowded import MEMBERS, SIZES, TABLE, one_turn, setting
from mcm.core.model.room import Overrun
from mcm.hub.rooms.panel_cache import PanelCache
from mcm.hub.rooms.panel_feeds import ALLOWANCE
from mcm.plugin import PANELS
from mcm.testing import Table


def take_on_the_loop(cache, room, seat):
    """A view that gets no further within one allowance would be left to a thread for good."""
    while True:
        room.allowance, renewals = ALLOWANCE, room.memory.renewals
        try:
            return cache.view(seat.account.id, as_player=False)
        except Overrun:
            assert room.memory.renewals > renewals
        finally:
            room.allowance = math.inf


def work_of_lines(size, members):
    table = Table()
    seats = [table.gm, table.alice, table.bob, *(table.seat(f"p{n}") for n in range(3, members))]
    table.deliver = lambda events: None
    for seat, line in setting("dnd", size, [each.account.name for each in seats]):
        assert seats[seat](line).code is None, line
    room, work = table.room, Counter()
    cache = PanelCache(table.world, room, table.world.rules.provided(PANELS))
    for seat in seats[:TABLE]:
        take_on_the_loop(cache, room, seat)
    for number in range(4):
        for key, (seat, line) in one_turn(number):
            room.allowance = 10**9
            assert seats[seat](line).code is None, line
            for each in seats[:TABLE]:
                cache.view(each.account.id, as_player=False)
            work[key] += (10**9 - room.allowance) * (number > 0)
    return work


def test_an_attack_or_a_post_does_little_more_work_than_in_a_small_room():
    small, crowded = work_of_lines(SIZES["small"], TABLE), work_of_lines(SIZES["crowded"], MEMBERS)
    for key in small.keys() - {"next"}:
        assert crowded[key] < 1.5 * small[key], key
