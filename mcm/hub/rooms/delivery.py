"""Sends committed events to those who may see them."""

from collections.abc import Iterable

from mcm.core.model.events import Event, view
from mcm.core.social.membership import is_departure
from mcm.hub.rooms.subscription import Subscription


def deliver(subscriptions: Iterable[Subscription], events: list[Event]) -> None:
    """Those who differ in neither role, format nor threads get the same bytes, made once."""
    parties: set[str] = set()
    walled: list[Event] = []
    by_role = False
    for event in events:
        if event.parties:
            parties.update(event.parties)
        if event.walled:
            walled.append(event)
        by_role = by_role or event.leaders is not None
    last_like: object = None
    made: dict[object, tuple[bytes, int, bool]] = {}
    for subscription in subscriptions:
        if not subscription.following:
            continue
        like = subscription.audience if by_role else subscription.format
        if parties and subscription.viewer.id in parties:
            like = subscription
        elif walled:
            like = (like, *map(subscription.viewer.is_let_in, walled))
        if like is not last_like:
            last_like = like
            if like not in made:
                made[like] = _as_seen_by(subscription, events)
            messages, last_id, for_programs = made[like]
        if messages:
            subscription.outlet.send(messages)
            if for_programs:
                subscription.newest = last_id
            else:
                subscription.note_shown(last_id)


def see_off(subscription: Subscription, events: list[Event]) -> None:
    """Show one who was put out on another node what came up to their going, and no more."""
    for position, event in enumerate(events):
        if subscription.following and is_departure(event, subscription.name):
            subscription.outlet.send(_as_seen_by(subscription, events[: position + 1])[0])
            break
    subscription.remove()


def _as_seen_by(subscription: Subscription, events: list[Event]) -> tuple[bytes, int, bool]:
    """The messages, the last one's id, and whether they are for a program."""
    messages, last_id, format = [], 0, subscription.format
    for event in events:
        if form := view(event, subscription.viewer):
            messages.append(format.event(subscription.room, event, form))
            last_id = event.id
    return b"".join(messages), last_id, format.for_programs
