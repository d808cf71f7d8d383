"""Request keys: what a keyed request answered, so that its resending is not run again."""

from collections.abc import Collection

import msgspec
from msgspec import Struct
from sqlalchemy import delete

from mcm.core.model.events import Reply, answer
from mcm.store import bulk
from mcm.store.database import Connection
from mcm.store.rows import decoded
from mcm.store.tables import receipts

KEPT_MILLISECONDS = 24 * 60 * 60 * 1000

Key = tuple[str, str]
"""An account's id and the key that its client chose."""


class Receipt(Struct, frozen=True, gc=False):
    key: Key
    line_hash: str
    reply: Reply
    time: int


_decode = msgspec.json.Decoder(Reply).decode
_encode = msgspec.json.Encoder().encode
_FORGOTTEN = answer("That was done before, and is not done again. Its answer is lost.")
_FIND = """
    SELECT account_id, "key", line_hash, reply, time FROM (VALUES {rows}) AS wanted
    CROSS JOIN receipts WHERE account_id = wanted.column1 AND "key" = wanted.column2"""
_ADD = 'INSERT INTO receipts (account_id, "key", line_hash, reply, time) VALUES {rows}'


def find(connection: Connection, keys: Collection[Key]) -> dict[Key, Receipt]:
    found = {}
    for account_id, key, line_hash, stored, time in bulk.run(connection, _FIND, list(keys)):
        reply = decoded(_decode, stored, "receipts", account_id=account_id) or _FORGOTTEN
        found[account_id, key] = Receipt((account_id, key), line_hash, reply, time)
    return found


def add(connection: Connection, new: list[Receipt]) -> None:
    rows = [(*each.key, each.line_hash, _encode(each.reply).decode(), each.time) for each in new]
    bulk.run(connection, _ADD, rows)


def remove_expired(connection: Connection, now: int) -> None:
    connection.execute(delete(receipts).where(receipts.c.time < now - KEPT_MILLISECONDS))
