"""Single values that belong to the whole server."""

from sqlalchemy import delete, select

from mcm.store.database import Connection, upsert
from mcm.store.tables import meta


def get(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(meta.c.value).where(meta.c.name == name))
    return value


def put(connection: Connection, name: str, value: str) -> None:
    statement = upsert(connection, meta).values(name=name, value=value)
    connection.execute(
        statement.on_conflict_do_update(index_elements=["name"], set_={"value": value})
    )


def offer(connection: Connection, name: str, value: str) -> str:
    """Return the value that holds, which is the first that any node offered."""
    connection.execute(
        upsert(connection, meta).values(name=name, value=value).on_conflict_do_nothing()
    )
    return get(connection, name) or value


def remove(connection: Connection, name: str) -> bool:
    return connection.execute(delete(meta).where(meta.c.name == name)).rowcount > 0


def remove_all(connection: Connection, prefix: str) -> None:
    connection.execute(delete(meta).where(meta.c.name.startswith(prefix, autoescape=True)))
