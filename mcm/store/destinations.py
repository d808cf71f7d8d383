"""Where each account's notices go. A destination's `url` and keys are credentials."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, and_, delete, insert, select, update

from mcm.store import meta
from mcm.store.database import Connection
from mcm.store.tables import destinations, outbox

Service = Literal["push", "discord", "ntfy"]

_PUSH_SECRET = "push-secret"


class Destination(Struct, frozen=True, gc=False):
    account_id: str
    number: int
    service: Service
    url: str
    label: str
    """What its owner is shown in place of the URL."""
    page: str = ""
    """The page's address as its owner reaches it, for links."""
    quote: bool = False
    public_key: str = ""
    auth_secret: str = ""
    token_hash: str | None = None
    """A browser's ends with this sign-in."""
    ended: bool = False
    trouble: str = ""
    """Why it ended, or why the last try failed."""
    failures: int = 0
    busy_until: int = 0
    """Steady milliseconds. A node is sending to it, or it rests after a failure."""
    held_until: int = 0
    """The service has asked to be left alone until then."""

    def __repr__(self) -> str:
        return f"Destination({self.label!r})"


def of(connection: Connection, account_id: str) -> list[Destination]:
    query = select(destinations).where(destinations.c.account_id == account_id)
    return [Destination(**row) for row in connection.execute(query.order_by("number")).mappings()]


def add(connection: Connection, destination: Destination) -> None:
    connection.execute(insert(destinations), asdict(destination))


def which(destination: Destination) -> ColumnElement[bool]:
    """With its URL, since the number of a removed one can be given again."""
    return and_(
        destinations.c.account_id == destination.account_id,
        destinations.c.number == destination.number,
        destinations.c.url == destination.url,
    )


def change(connection: Connection, destination: Destination, **values: object) -> None:
    connection.execute(update(destinations).where(which(destination)).values(**values))


def hold(connection: Connection, url: str, until: int, *, and_below: bool) -> None:
    """For all who use the URL, since a table may share one webhook."""
    column = destinations.c.url
    meant = column.startswith(url, autoescape=True) if and_below else column == url
    later = update(destinations).where(meant, destinations.c.held_until < until)
    connection.execute(later.values(held_until=until))


def end(connection: Connection, destination: Destination, why: str) -> None:
    _end(connection, which(destination), why)


def end_webhooks(connection: Connection, account_id: str, why: str) -> None:
    theirs = and_(destinations.c.account_id == account_id, destinations.c.token_hash.is_(None))
    _end(connection, and_(theirs, ~destinations.c.ended), why)


def _end(connection: Connection, meant: ColumnElement[bool], why: str) -> None:
    """The credentials go, and the row stays to tell its owner."""
    _drop_notices(connection, meant)
    erased = {"url": "", "public_key": "", "auth_secret": ""}
    connection.execute(update(destinations).where(meant).values(ended=True, trouble=why, **erased))


def remove(connection: Connection, destination: Destination) -> None:
    _remove(connection, which(destination))


def remove_signed_out(connection: Connection, token_hashes: Collection[str]) -> None:
    _remove(connection, destinations.c.token_hash.in_(token_hashes))


def hand_on(connection: Connection, old_token_hash: str, new_token_hash: str) -> None:
    theirs = update(destinations).where(destinations.c.token_hash == old_token_hash)
    connection.execute(theirs.values(token_hash=new_token_hash))


def _remove(connection: Connection, meant: ColumnElement[bool]) -> None:
    _drop_notices(connection, meant)
    connection.execute(delete(destinations).where(meant))


def _drop_notices(connection: Connection, meant: ColumnElement[bool]) -> None:
    is_meant = select(destinations.c.number).where(
        meant,
        destinations.c.account_id == outbox.c.account_id,
        destinations.c.number == outbox.c.number,
    )
    connection.execute(delete(outbox).where(is_meant.exists()))


def push_secret(connection: Connection) -> str | None:
    """What the server's key for Web Push is made from, once a browser has asked for one."""
    return meta.get(connection, _PUSH_SECRET)


def offer_push_secret(connection: Connection, secret: str) -> str:
    return meta.offer(connection, _PUSH_SECRET, secret)
