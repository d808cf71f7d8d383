"""Read marks that move by themselves, saved a little later and many at once.

A crash can lose the last moment's moves. Their lines are then shown again, never skipped.
"""

import asyncio
from collections import defaultdict
from collections.abc import Mapping

from mcm.hub.async_store import AsyncStore
from mcm.store import marks
from mcm.store.failures import Full


class ReadMarks:
    def __init__(self, store: AsyncStore) -> None:
        self._store = store
        self._unsaved: dict[tuple[str, int], int] = {}
        self._saving = asyncio.Lock()

    def move(self, account_id: str, room_id: int, event_id: int) -> None:
        where = (account_id, room_id)
        self._unsaved[where] = max(event_id, self._unsaved.get(where, 0))

    async def save(self) -> None:
        """On a full disk they stay in memory, so that reading goes on."""
        async with self._saving:
            saved = dict(self._unsaved)
            if saved:
                moved = [marks.Mark(*where, event_id) for where, event_id in saved.items()]
                try:
                    await self._store.write(marks.move, moved)
                except Full:
                    return
                self._unsaved = {
                    where: event_id
                    for where, event_id in self._unsaved.items()
                    if saved.get(where) != event_id
                }

    async def of(self, account_id: str) -> defaultdict[int, marks.Progress]:
        """The account's marks in each room, by room id."""
        await self.save()
        return self.beyond(await self._store.read_together(marks.progress, account_id), account_id)

    def beyond(
        self, stored: Mapping[int, marks.Progress], account_id: str
    ) -> defaultdict[int, marks.Progress]:
        """The stored marks, with the moves that are not saved."""
        read = defaultdict(marks.Progress, stored)
        for (whose, room_id), event_id in self._unsaved.items():
            if whose == account_id:
                read[room_id] = read[room_id].at_least(event_id)
        return read
