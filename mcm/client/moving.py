"""Goes over to the room's own node when the server asks, with nothing to see for anyone."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from mcm.client.link import Dropped, Link
from mcm.client.messages import ConnectionFailed, Event, Refused

PATIENCE_SECONDS = 10
OVERLAP_SECONDS = 2
"""The old link stays until its node has heard of the new one, or that would call us away."""

Deliver = Callable[[Event], None]


class Mover:
    def __init__(self, open_link: Callable[[Deliver], Awaitable[Link]], deliver: Deliver) -> None:
        self._open_link = open_link
        self._deliver = deliver
        self._spares: dict[Link, asyncio.Task[None]] = {}
        """Links that are no longer used, and what will close each."""

    async def move(self, old: Link, lines: Sequence[str]) -> Link:
        """The link to go on with: `old` if the lines fail, since any node serves any room.

        The lines sign in and join from the last event delivered. Meanwhile both links' events are
        held, and only those of the link that goes on are then delivered.
        """
        from_old: list[Event] = []
        from_new: list[Event] = []
        old.deliver, chosen, new = from_old.append, old, None
        try:
            with suppress(ConnectionFailed, Dropped, Refused, TimeoutError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    new = await self._open_link(from_new.append)
                    for line in lines:
                        await new.ask(line)
                    chosen = new
        finally:
            if new:
                self._retire(new if chosen is old else old)
            chosen.deliver = self._deliver if chosen is old else self._unless_recap
            for event in from_old if chosen is old else from_new:
                chosen.deliver(event)
        return chosen

    async def close(self) -> None:
        spares, self._spares = self._spares, {}
        for closing in spares.values():
            closing.cancel()
        await asyncio.gather(*spares.values(), *map(Link.close, spares), return_exceptions=True)

    def _unless_recap(self, event: Event) -> None:
        """Each sign-in brings one, and we have had ours."""
        if event.data.get("kind") != "recap":
            self._deliver(event)

    def _retire(self, link: Link) -> None:
        async def close_soon() -> None:
            await asyncio.sleep(OVERLAP_SECONDS)
            await link.close()
            self._spares.pop(link, None)

        link.deliver = lambda event: None
        self._spares[link] = asyncio.create_task(close_soon())
