"""Removing an account or a room for good."""

from msgspec.structs import replace
from sqlalchemy import delete, or_, select

from mcm.core.engine.hooks import FORGOTTEN
from mcm.core.engine.turn import Turn, World
from mcm.core.model.errors import Refusal
from mcm.core.model.members import MEMBERS, Account
from mcm.core.model.room import LOBBY
from mcm.core.social.thread_access import forget_in_threads
from mcm.core.undo.journal import forget_account
from mcm.store import accounts, rooms, search, tables
from mcm.store.database import Connection
from mcm.store.editing import editing


def remove_account(connection: Connection, world: World, account: Account) -> None:
    """Its sign-ins, memberships and belongings go. What it said stays in the rooms' logs."""
    _overwrite_what_is_deleted(connection)
    state = tables.state
    names_it = or_(state.c.key.startswith(account.id), state.c.value.contains(account.id))
    touched = select(tables.rooms.c.name).where(
        tables.rooms.c.id.in_(select(state.c.room_id).where(names_it))
    )
    for name in connection.scalars(touched.order_by(tables.rooms.c.id)).all():
        with editing(connection, world, name) as turn:
            _forget(turn, account)
    accounts.revoke_all(connection, account.id)
    notices = (tables.destinations, tables.notice_cursors, tables.outbox)
    for table in (tables.marks, tables.thread_marks, tables.receipts, *notices):
        connection.execute(delete(table).where(table.c.account_id == account.id))
    connection.execute(delete(tables.accounts).where(tables.accounts.c.id == account.id))


def _forget(turn: Turn, account: Account) -> None:
    member = MEMBERS.get(turn, account.id)
    for hook in turn.provided(FORGOTTEN):
        hook(turn, account.id)
    for kind, values in turn.room.state.items():
        for key in [key for key in values if key.partition("/")[0] == account.id]:
            turn.write((kind, key), None)
    forget_account(turn, account.id)
    forget_in_threads(turn, account.id)
    co_leaders = [each for each in turn.members() if each.leader]
    if member and member.founder and co_leaders and turn.room.name != LOBBY:
        MEMBERS.put(turn, co_leaders[0].id, replace(co_leaders[0], founder=True))


def remove_room(connection: Connection, name: str) -> str:
    """Return the room's name as it was spelled."""
    stored = rooms.named(connection, name, lock=True)
    if stored.room.name == LOBBY:
        raise Refusal("The lobby can't be removed.", "denied")
    _overwrite_what_is_deleted(connection)
    notices = (tables.notice_cursors, tables.outbox)
    for table in (
        tables.events,
        tables.state,
        tables.marks,
        tables.thread_marks,
        tables.files,
        search.blocks,
        *notices,
    ):
        connection.execute(delete(table).where(table.c.room_id == stored.id))
    connection.execute(delete(tables.rooms).where(tables.rooms.c.id == stored.id))
    return stored.room.name


def _overwrite_what_is_deleted(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA secure_delete = ON")
