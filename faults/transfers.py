"""A player's uploads and fetches over HTTP, which go on from one connection to the next."""

import asyncio
import random
from collections.abc import AsyncIterator

import httpx

from faults.diaries import Diary, Sent
from faults.pictures import Handout, Picture
from faults.visit import SILENT_SECONDS, HungUp, Visit, is_outage
from faults.weather import Weather
from tests.support.pictures import saved

_PIECES = 4
_PAUSE_SECONDS = 0.005


class Transfers:
    def __init__(
        self, diary: Diary, handouts: list[Handout], weather: Weather, http: httpx.AsyncClient
    ) -> None:
        """`handouts` are all of the room's, and every member adds to them."""
        self._diary, self._handouts, self._weather, self._http = diary, handouts, weather, http
        self._own: Handout | None = None
        self._links: dict[str, str] = {}
        """The first that they got to each picture, which they go on trying."""
        self._path: str | None = None
        self._tries = 0
        self._was_cut = False

    @property
    def is_uploading(self) -> bool:
        return bool(self._own and self._own.coming)

    @property
    def _has_a_line(self) -> bool:
        return bool(self._own and self._own.steps and self._own.steps[0] != "upload")

    def begin_upload_if_due(self, others: list[str], chance: random.Random) -> None:
        name, weather = self._diary.name, self._weather
        if weather.upload != "wanted" or weather.uploader not in (None, name) or self._has_a_line:
            return
        if not (self._own and self._own.steps):
            title = f"Map{len(self._handouts)}{name}"
            self._own = Handout.new(title, name, chance.choice(others), chance)
            self._handouts.append(self._own)
        self._own.coming, self._path, self._tries = Picture.new(chance), None, 0
        weather.upload = "under way"

    def next_line(self, key: str) -> Sent | None:
        """What they are to do with their handout before they upload again."""
        if not (self._has_a_line and (own := self._own)):
            return None
        step = own.steps[0]
        own.may_be_shared |= step == "share"
        whom = f" {own.friend}" if step == "share" else ""
        return Sent(key, f"/handout {step} {own.title}{whom}", kind="handout")

    def line_is_done(self) -> None:
        assert self._own is not None
        step = self._own.steps.pop(0)
        self._own.may_be_shared = step == "share"
        if step == "remove":
            self._own.picture = None

    async def upload(self, visit: Visit) -> None:
        """Every try goes to the same path, which works once, on any node."""
        own, weather = self._own, self._weather
        assert own and own.coming
        if not self._path:
            ticket = await visit.ask(f"/handout upload {own.title} replace=on")
            self._path = ticket["data"]["upload"]
        self._tries += 1
        was_cut, self._was_cut = self._was_cut, False
        try:
            reply = (await self._put(visit, saved(own.coming.drawn(), compress_level=0))).json()
        except httpx.TransportError as fault:
            if visit.was_killed and not isinstance(fault, httpx.ConnectError):
                weather.cut_by_kills["upload"] += 1
                self._was_cut = True
            raise
        if is_outage(reply) or reply.get("code") == "storage":
            raise HungUp
        if reply.get("code") == "stale" and self._tries > 1:
            weather.stored_unanswered["upload"] += was_cut
            own.picture_id = None
        elif reply["type"] == "ok":
            own.picture_id = reply["data"]["handout"]["picture"]["id"]
        else:
            self._diary.findings.append(f"error: {own.owner}'s upload got {reply['text']}")
            raise HungUp
        own.picture, own.coming = own.coming, None
        own.steps.pop(0)
        weather.upload, weather.uploader = "none", own.owner if "upload" in own.steps else None
        weather.counts["uploads"] += 1
        await self._fetch(visit, own)

    async def look(self, visit: Visit, chance: random.Random) -> None:
        """At one of the latest pictures, be it theirs to see or not."""
        latest = self._handouts[-8:]
        meant = [each for each in latest if each.friend == self._diary.name]
        if latest:
            await self._fetch(visit, chance.choice(latest + meant))

    async def _put(self, visit: Visit, content: bytes) -> httpx.Response:
        async def slowly() -> AsyncIterator[bytes]:
            step = len(content) // _PIECES + 1
            for start in range(0, len(content), step):
                await asyncio.sleep(_PAUSE_SECONDS)
                yield content[start : start + step]

        with visit.node.owing("upload"):
            return await self._http.put(
                f"http{visit.url.removeprefix('ws')}{self._path}",
                content=slowly(),
                headers={"Content-Length": str(len(content))},
                timeout=SILENT_SECONDS * self._tries,
            )

    async def _fetch(self, visit: Visit, handout: Handout) -> None:
        name, title = self._diary.name, handout.title
        was_allowed, pictures = handout.allows(name), {handout.picture, handout.coming}
        if title not in self._links:
            shown = await visit.ask(f"/handout show {title}", "not_found")
            if shown["type"] == "error":
                self._weather.counts["pictures refused"] += 1
                return
            self._links[title] = shown["data"]["url"]
        address = f"http{visit.url.removeprefix('ws')}{self._links[title]}"
        answer = await self._http.get(address, timeout=SILENT_SECONDS)
        if answer.status_code != httpx.codes.OK:
            self._weather.counts["pictures refused"] += answer.status_code == httpx.codes.NOT_FOUND
            return
        self._weather.counts["pictures fetched"] += 1
        if not (was_allowed or handout.allows(name)):
            self._diary.findings.append(f"unshared: {name} fetched {title}")
        pictures |= {handout.picture, handout.coming}
        if not any(each.is_in(answer.content) for each in pictures if each):
            self._diary.findings.append(f"torn: {name} fetched {title}, and not as it was sent")
