"""Ids for events, which rise with the clock and tell nothing of the events that one can't see.

Time is cut into slots. An event for the whole room takes the first free slot's own number, and
the others lie between those, where they push no such number up. So even under a clock that
stands still, the room's ids are the same with secrets as without.
"""

# Microseconds. A prime, so that handles, which are an id's last digits, stay evenly spread.
SLOT = 1009
_THIRD = SLOT // 3
_STEP = 8


def next_room_id(last: int, now: int) -> int:
    """For an event that the whole room sees: the id after `last`, at the steady time `now`."""
    return ((now if now > last else last) // SLOT + 1) * SLOT


def next_secret_id(last: int, now: int, *, for_parties: bool) -> int:
    start = max(last, now) // SLOT * SLOT
    # Leaders' events aim at the slot's first third and whispers at the second, so that a secret
    # does not move a whisper either. The last third takes what is pushed along.
    return max(start + _THIRD * for_parties + now % SLOT // 3, last + 1)


def next_walled_id(last: int, now: int) -> int:
    """For what everyone in a private thread sees.

    To the room it is one more of the leaders' events. It keeps to steps, so that the few secrets
    of its own turn move no id that the thread's players see.
    """
    start = max(last, now) // SLOT * SLOT
    past = max(now % SLOT // 3 + _STEP, last - start)
    return start + (past // _STEP + 1) * _STEP
