"""A client's copy of the panels, kept up as docs/building/protocol.md says."""

import json


def patched(value, patch):
    if isinstance(patch, list):
        return patch[0]
    if isinstance(value, dict):
        changed = {key: patched(value.get(key), each) for key, each in patch.items() if each}
        return {key: each for key, each in value.items() if key not in patch} | changed
    rows = []
    for first, *second in patch["rows"]:
        if not second:
            rows.append(first)
        elif isinstance(second[0], int):
            rows += value[first : second[0]]
        else:
            rows.append(patched(value[first], second[0]))
    return rows


class Follower:
    def __init__(self, client, view):
        self.client, self._view = client, view

    @classmethod
    async def of(cls, client, view=""):
        follower = cls(client, view)
        follower.panels = (await client(f"/state {view} follow=on"))["data"]
        follower._read = len(client.frames)
        return follower

    async def updates(self):
        """The frames that patched the panels since the last call."""
        await self.client("/read 0")
        frames, self._read = self.client.frames[self._read :], len(self.client.frames)
        updates = [frame for frame in frames if json.loads(frame)["type"] == "panels"]
        for frame in updates:
            self.panels = patched(self.panels, json.loads(frame)["data"]["patch"])
        return updates

    async def is_current(self):
        fresh = (await self.client(f"/state {self._view}"))["data"]
        await self.updates()
        return self.panels == fresh
