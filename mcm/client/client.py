"""Keeps a sign-in, a room and a place in its log across connections."""

import asyncio
import re
import secrets
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from mcm.client import transfers
from mcm.client.address import DEFAULT_URL, hinted, socket_url
from mcm.client.link import Dropped, Link
from mcm.client.messages import ConnectionFailed, Event, Refused, Reply
from mcm.client.moving import Deliver, Mover
from mcm.client.pauses import Pauses
from mcm.core.model.names import fold
from mcm.core.model.threads import MAIN

SIGN_INS = ("/register", "/login", "/resume", "/newpass")
JOINS = ("/join", "/j")
THREAD = "/thread"

_PARTS = ("/part", "/leave")
_SINCE = re.compile(r"(?i)\ssince=([0-9]{1,16})(?!\S)")


class Client:
    """A connection that comes back by itself. Open it with `async with`.

    Events wait in memory for `async for`, unless `on_event` takes each as it comes. `patience`
    is how many seconds to keep trying a lost or unavailable server; None is for ever.
    """

    def __init__(
        self,
        url: str = DEFAULT_URL,
        *,
        token: str | None = None,
        on_event: Callable[[Event], None] | None = None,
        patience: float | None = None,
        tls: ssl.SSLContext | None = None,
    ) -> None:
        self.url = socket_url(url)
        self.token = token
        self.name: str | None = None
        self.room: str | None = None
        self.thread: str | None = None
        """Where lines go, or None for the main room. Each request names it, so none goes astray."""
        self._events: asyncio.Queue[Event | None] = asyncio.Queue()
        self._on_event = on_event or self._events.put_nowait
        self._patience = patience
        self._tls = tls
        self._last_ids: dict[str, int] = {}
        self._greeted = self._closed = False
        self._link: Link | None = None
        self._mover = Mover(self._open_link, self._deliver)
        self._keeper: asyncio.Task[None] | None = None
        self._failure: Exception | None = None
        self._settled = asyncio.Event()
        """Set while there is a link that is ready for lines, or a failure that is final."""
        self._one_at_a_time = asyncio.Lock()

    async def __aenter__(self) -> Self:
        self._link = await self._open_link(self._deliver)
        self._settled.set()
        self._keeper = asyncio.create_task(self._stay_connected())
        token, self.token = self.token, None
        try:
            # An empty line does nothing, and its answer comes after the greeting.
            await self.send(f"/resume {token}" if token else "")
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._closed = True
        self._end(ConnectionFailed("The client is closed."))
        if self._keeper and self._link:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
            await asyncio.gather(self._link.close(), self._mover.close())

    async def __aiter__(self) -> AsyncIterator[Event]:
        """Ends when the client is closed, and raises if it has given up."""
        while event := await self._events.get():
            yield event
        self._events.put_nowait(None)
        if self._failure and not self._closed:
            raise self._failure

    @property
    def last_id(self) -> int | None:
        """How far this room's events have been received: a `since` for a later run."""
        return self._last_ids.get(fold(self.room or ""))

    async def join(self, room: str, code: str | None = None, *, since: int | None = None) -> Reply:
        """Go to a room. With `since`, first get every event after that id."""
        return await self.send(
            f"/join {room} {code or ''}" + ("" if since is None else f" since={since}")
        )

    async def send(self, line: str, *, thread: str | None = None) -> Reply:
        """Send any line, and return once it is stored. It takes effect once, or is `Refused`.

        `thread` sends this one line to that thread, or to `main`.
        """
        async with self._one_at_a_time:
            word, rest = command_word(line)
            if word in JOINS and rest:
                return await self._join(rest)
            if self.signs_in(word):
                return await self._sign_in(word, rest)
            # Reconnecting rejoins the room, so a part that got through must be made again.
            key = None if word in _PARTS else secrets.token_hex(12)
            room = None if word == "/create" else self.room
            if thread is None and room:
                thread = self.thread or MAIN
            try:
                reply, resent = await self._until_answered(lambda: line, key, room, thread)
            except Refused:
                if word in _PARTS and room and not self.room:  # We heard that it got through.
                    return Reply("", {})
                raise
            if word == "/create":
                self._last_ids.setdefault(fold(reply.data["room"]), 0)
                if resent:  # A reply that comes from its key replays nothing.
                    await self._join(reply.data["room"])
                self.room, self.thread = reply.data["room"], None
            elif word == THREAD and rest and "about" in reply.data:
                self.thread = reply.data["about"] and reply.data["thread"]
            elif word in _PARTS:
                self.room = self.thread = None
            elif word == "/logout":
                self._forget_sign_in()
            elif word == "/passwd":
                self.token = reply.data.get("token", self.token)
            elif word == "/state" and "follow" in rest.lower() and self._link:
                self._link.follows_panels = True
            return reply

    async def upload(
        self,
        title: str,
        picture: Path | bytes,
        *,
        replace: bool = False,
        progress: transfers.Progress | None = None,
    ) -> Reply:
        """Put a picture in your handout of this title, or start one with it.

        `progress` is called on another thread, with the bytes sent and the bytes in all.
        """
        size = picture.stat().st_size if isinstance(picture, Path) else len(picture)
        title = " ".join(re.sub('["“”„]', "'", title).split())
        options = f"bytes={size} replace={'on' if replace else 'off'}"
        path = (await self.send(f'/mcm:handout upload "{title}" {options}')).data["upload"]
        path = hinted(path, self.room)
        if isinstance(picture, Path):
            picture = await asyncio.to_thread(picture.read_bytes)
        return await asyncio.to_thread(transfers.put, self.url, self._tls, path, picture, progress)

    async def fetch(self, url: str) -> bytes:
        """The picture at a `url` that `/handout show` has just given."""
        return await asyncio.to_thread(transfers.get, self.url, self._tls, hinted(url, self.room))

    def signs_in(self, word: str) -> bool:
        """In a room, `/newpass` is either a plug-in's command or refused."""
        return word in SIGN_INS and not (word == "/newpass" and self.room)

    async def _sign_in(self, word: str, rest: str) -> Reply:
        sent: list[str] = []

        def line() -> str:
            sent.append(word)
            return f"{word} {rest}"

        try:
            reply, _ = await self._until_answered(line)
        except Refused as refusal:
            if word != "/register" or len(sent) == 1:
                raise
            try:  # The first try may have made the account.
                reply, _ = await self._until_answered(lambda: f"/login {rest}")
            except Refused:
                raise refusal from None
        self.name = reply.data["name"]
        self.token = rest.strip() if word == "/resume" else reply.data.get("token")
        return reply

    async def _join(self, words: str) -> Reply:
        since = _SINCE.search(f" {words}")
        words = _SINCE.sub("", f" {words}").strip()
        room = fold(words.partition(" ")[0])
        if since:
            self._last_ids[room] = int(since[1])

        def line() -> str:
            goes_on = room in self._last_ids and (since or room != fold(self.room or ""))
            return f"/join {words}" + (f" since={self._last_ids[room]}" if goes_on else "")

        reply, _ = await self._until_answered(line)
        if self.room != reply.data["room"]:
            self.room, self.thread = reply.data["room"], reply.data.get("thread")
        if room not in self._last_ids:
            # Without a place in the log, a drop before the first event would lose some.
            newest, _ = await self._until_answered(lambda: "/history 1")
            ids = [event["id"] for event in newest.data["events"]]
            self._last_ids.setdefault(room, max(ids, default=0))
        return reply

    async def _until_answered(
        self,
        line: Callable[[], str],
        key: str | None = None,
        room: str | None = None,
        thread: str | None = None,
    ) -> tuple[Reply, bool]:
        """The reply, and whether the line was sent more than once."""
        pauses, resent = Pauses(self._patience), False
        while True:
            link = await self._ready_link()
            try:
                reply = await link.ask(line(), key, room, thread)
                if reply.data.get("kind") == "paste":
                    # The server forgets an open paste with the connection, and would then say
                    # the rest of it aloud.
                    await link.ask(".")
                    raise Refused(
                        "needs_body", "[error] Put the text after a newline, in one send."
                    )
            except Dropped:
                if not await pauses.wait():
                    raise ConnectionFailed(f"{self.url} keeps hanging up.") from None
            except Refused as refusal:
                if refusal.code == "unavailable" and not resent:
                    self._tell("waiting", "The server can't take that just now. Trying again…")
                if refusal.code != "unavailable" or not await pauses.wait():
                    raise
            else:
                return reply, resent
            resent = True

    async def _ready_link(self) -> Link:
        if self._keeper is None:
            raise ConnectionFailed("Open the client first, with `async with`.")
        await self._settled.wait()
        if self._failure:
            raise self._failure
        assert self._link is not None
        return self._link

    async def _open_link(self, deliver: Deliver) -> Link:
        return await Link.open(self.url, self.room, deliver, self._tls)

    async def _move_when_asked(self, link: Link) -> None:
        await link.asked_to_move.wait()
        async with self._one_at_a_time:
            link.asked_to_move.clear()
            # A program would never learn that the patches had stopped.
            if self.token and self.last_id is not None and not link.follows_panels:
                join = f"/join {self.room} since={self.last_id} returning=on"
                self._link = await self._mover.move(link, [f"/resume {self.token}", join])

    async def _stay_connected(self) -> None:
        try:
            while self._link:
                await self._link.while_open(self._move_when_asked(self._link))
                if not self._link.reading.done():
                    continue
                self._link.reading.result()
                self._settled.clear()
                self._tell("lost", "The connection is lost. Reconnecting…")
                await self._reconnect()
                self._settled.set()
                self._tell("restored", "Connected again.")
        except Exception as fault:  # Also one of `on_event`'s: the caller must hear of it.
            self._end(fault)

    async def _reconnect(self) -> None:
        pauses = Pauses(self._patience)
        while await pauses.wait():
            with suppress(ConnectionFailed):
                self._link = await self._open_link(self._deliver)
                with suppress(Dropped, Refused):
                    return await self._restore(self._link)
                await self._link.close()
        raise ConnectionFailed(f"Lost the connection to {self.url}, and it did not come back.")

    async def _restore(self, link: Link) -> None:
        doing = "signed_out"
        try:
            if self.token:
                await link.ask(f"/resume {self.token}")
            elif self.name:
                raise Refused("not_signed_in", "[info] This sign-in was not kept. Use /login.")
            doing = "removed"
            if self.room:
                since = "" if self.last_id is None else f" since={self.last_id}"
                await link.ask(f"/join {self.room}{since}")
        except Refused as refusal:
            if refusal.code == "unavailable":
                raise
            self._deliver(Event("info", refusal.text, self.room, data={"kind": doing}))

    def _deliver(self, event: Event) -> None:
        if event.id is not None:
            self._last_ids[fold(event.room or "")] = event.id
        elif event.type == "hello":
            if self._greeted:
                return
            self._greeted = True
        elif event.data.get("kind") == "signed_out":
            self._forget_sign_in()
        elif event.data.get("kind") == "removed" and event.room == self.room:
            self.room = self.thread = None
        self._on_event(event)

    def _forget_sign_in(self) -> None:
        self.name = self.token = self.room = self.thread = None
        self._last_ids.clear()

    def _tell(self, state: str, text: str) -> None:
        self._on_event(Event("connection", f"[info] {text}", data={"state": state}))

    def _end(self, failure: Exception) -> None:
        self._failure = self._failure or failure
        self._settled.set()
        self._events.put_nowait(None)


def command_word(line: str) -> tuple[str, str]:
    """A line's first word in lower case and without `mcm:`, and the rest."""
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    return word.lower().replace("/mcm:", "/", 1), rest
