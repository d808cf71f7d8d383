"""The ways in which a database fails, told apart by what the asker and the host should do."""

import errno
import sqlite3

RESTORE = "Stop the server and restore a backup, as docs/hosting/backups.md says."


class StoreError(Exception):
    """The database can't be used. The text holds no stored value and no password."""


class NotStored(StoreError):
    """The database is there, but did not take what was written. Nothing was committed."""


class Rejected(NotStored):
    """It does not take this value."""


class Clash(Rejected):
    """Another writer used the same key first, so a second try finds what it stored."""


class Full(NotStored):
    """It has no room. It can still be read."""


class Damaged(StoreError):
    """Some of it can't be read, and only a restore mends that."""


class Displaced(StoreError):
    """The file at its path is not the one that was opened."""


# Past a quota or a limit on file sizes, SQLite reports only that the write failed.
_SQLITE_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_SQLITE_KINDS: dict[int, type[StoreError]] = {
    **dict.fromkeys(_SQLITE_FULL, Full),
    sqlite3.SQLITE_CORRUPT: Damaged,
    sqlite3.SQLITE_NOTADB: Damaged,
    sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY: Clash,
    sqlite3.SQLITE_CONSTRAINT_UNIQUE: Clash,
}
# By SQLSTATE, or by its class: bad data, a constraint, a size limit and a trigger's own error.
_POSTGRESQL_KINDS: dict[str, type[StoreError]] = {
    "53100": Full,
    "XX001": Damaged,
    "XX002": Damaged,
    "23505": Clash,
    **dict.fromkeys(("22", "23", "54", "P0"), Rejected),
}


def explained(name: str, fault: BaseException) -> StoreError:
    """A driver's or the system's error, in words for the host of the database `name`."""
    kind = _kind_of(fault)
    # Later lines of PostgreSQL's messages quote values, and so may the first for bad data.
    cause = str(getattr(fault, "strerror", fault)).partition("\n")[0].rstrip(".")
    if kind is Rejected:
        return Rejected(f"{name} rejected a value ({type(fault).__name__}).")
    if kind is Full:
        return Full(f"Can't write to {name}: the disk is full ({cause}). Make room on it.")
    if cause == "file is not a database":
        return Damaged(
            f"{name} is not an MCM database, or it is damaged. Choose another with --database "
            f"if it is the wrong file. If not: {RESTORE}"
        )
    if kind is Damaged:
        return damaged(name, cause)
    return kind(f"Can't use {name}: {cause}.")


def damaged(name: str, cause: str) -> Damaged:
    return Damaged(f"{name} is damaged: {cause}. {RESTORE}")


def _kind_of(fault: BaseException) -> type[StoreError]:
    if isinstance(fault, OSError):
        return Full if fault.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else StoreError
    code, state = getattr(fault, "sqlite_errorcode", 0), getattr(fault, "sqlstate", None) or ""
    kind = _SQLITE_KINDS.get(code) or _SQLITE_KINDS.get(code & 0xFF)
    kind = kind or _POSTGRESQL_KINDS.get(state) or _POSTGRESQL_KINDS.get(state[:2])
    # The drivers refuse some values by themselves, under the names that PEP 249 gives.
    is_bad_value = type(fault).__name__ in ("DataError", "IntegrityError")
    return kind or (Rejected if is_bad_value else StoreError)
