"""Opens SQLite or PostgreSQL, and hands out transactions."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from sqlalchemy import Connection, Engine, QueuePool, Table, create_engine, exc

from mcm.store import sqlite_file
from mcm.store.address import read_address
from mcm.store.failures import Rejected, StoreError, damaged, explained
from mcm.store.pool_watch import Watch
from mcm.store.sole_writer import SoleWriter

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

__all__ = ["Connection", "Database", "Rejected", "StoreError", "upsert"]

DEFAULT_DATABASE = "accounts.sqlite"
LOCK_SECONDS = 5
CONNECTIONS = 16
_STATEMENTS = 256
"""Kept prepared. Each bulk statement comes in nine sizes."""
# Each commit logs a page for each of its rooms; a longer log writes them to the file less often.
CHECKPOINT_PAGES = 16000

_POSTGRESQL_OPTIONS = {
    "application_name": "mcm",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "tcp_user_timeout": "15000",
}
# The second frees the row locks of a node that froze inside a transaction.
_POSTGRESQL_SETTINGS = f"-c lock_timeout={LOCK_SECONDS}s -c idle_in_transaction_session_timeout=10s"
# Row locks keep the order here. A stricter level would only fail the writer who had to wait.
_ISOLATION = r"-c default_transaction_isolation=read\ committed"


class Database:
    """A database, by path or address. `mcm.store.migrate.open_database` gives one ready for use."""

    def __init__(self, location: str) -> None:
        address = read_address(location)
        self.name = str(address)
        self.path = address if isinstance(address, Path) else None
        self.options: dict[str, Any] = {}
        """For connecting to PostgreSQL. They may hold the password."""
        self.keeps_spare = False
        self._guard: sqlite_file.Guard | None = None
        self._watch: Watch | None = None
        self._sole_writer: SoleWriter | None = None
        self._sqlite_writer: Connection | None = None
        if isinstance(address, Path):
            sqlite_file.check_version()
            self.engine = _engine("sqlite://", creator=partial(_connect_sqlite, address))
            self._sole_writer = SoleWriter(address, LOCK_SECONDS)
        else:
            settings = f"{_POSTGRESQL_SETTINGS} {address.options.get('options', '')} {_ISOLATION}"
            fixed = {"options": settings, "client_encoding": "utf8"}
            self.options = _POSTGRESQL_OPTIONS | address.options | fixed
            self.engine = _engine("postgresql+psycopg://", connect_args=self.options)
            self._watch = Watch(self.engine)

    def guard_file(self) -> None:
        """From here on, use a SQLite file only while it is the one at its path."""
        if self.path and self._sole_writer:
            with self._plain_errors(), self._sole_writer:
                self._guard = sqlite_file.Guard(self.path, _connect_sqlite(self.path))

    def look_for_damage(self, give_up: Callable[[], bool]) -> None:
        """Read every page of a SQLite file, and raise `Damaged` for a bad one."""
        if self.path:
            with self._plain_errors(), closing(_connect_sqlite(self.path)) as connection:
                connection.set_progress_handler(give_up, 100_000)
                if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise damaged(self.name, "some of its pages can't be read")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Each query sees what is committed at its own moment."""
        with self._plain_errors():
            if self._guard:
                self._guard.check()
            with self.engine.connect() as connection:
                if not self.path:
                    # Saves two round trips, and a slow reader is not cut off as a frozen node.
                    connection.execution_options(isolation_level="AUTOCOMMIT")
                yield connection

    @contextmanager
    def writing(self, *, is_small: bool = False) -> Iterator[Connection]:
        """One transaction, committed and on disk when the block ends."""
        if self._sole_writer is None:
            with self._plain_errors(), self.engine.begin() as connection:
                yield connection
            return
        with self._plain_errors(), self._sole_writer:
            if self._guard:
                self._guard.check_as_writer()
            # Always the same connection, since another's write would empty its page cache.
            connection = self._sqlite_writer = self._sqlite_writer or self._new_sqlite_writer()
            driver = cast(sqlite3.Connection, connection.connection.driver_connection)
            try:
                # A statement of many rows saves the pages that it changes, so as to fail alone.
                driver.execute(f"PRAGMA temp_store = {'MEMORY' if is_small else 'FILE'}")
                # A transaction that reads first can fail at once when it comes to write.
                driver.execute("BEGIN IMMEDIATE")
                yield connection
                # The commit loop's statements go straight to the driver, unknown to the engine.
                (connection if connection.in_transaction() else driver).commit()
            except BaseException:
                self._sqlite_writer = None
                connection.close()  # Rolls back, also after a commit that failed.
                raise

    def cut_stalled(self, seconds: float) -> None:
        """Make PostgreSQL transactions that began this long ago fail, wherever they wait."""
        if self._watch:
            self._watch.cut_stalled(seconds)

    def not_ours(self) -> StoreError:
        return StoreError(
            f"{self.name} is not an MCM database, and was left untouched. "
            "Choose another with --database."
        )

    def close(self) -> None:
        if self._sqlite_writer:
            self._sqlite_writer.close()
            self._sqlite_writer = None
        self.engine.dispose()
        if self._guard and self._sole_writer:
            with suppress(StoreError), self._plain_errors(), self._sole_writer:
                self._guard.check_as_writer()
            self._guard.close()
            self._guard = None
        if self._sole_writer:
            self._sole_writer.close()
        if self.path and self.keeps_spare:
            sqlite_file.leave_spare(self.path)

    def _new_sqlite_writer(self) -> Connection:
        connection = self.engine.connect()
        connection.exec_driver_sql(f"PRAGMA wal_autocheckpoint = {CHECKPOINT_PAGES}")
        return connection

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (exc.DBAPIError, sqlite3.Error) as fault:
            raise explained(self.name, getattr(fault, "orig", fault)) from None
        except exc.InvalidRequestError as fault:
            if "connection is closed" not in str(fault):  # The pool found only dead ones.
                raise
            raise StoreError(f"Can't use {self.name}: it keeps hanging up.") from None
        except (exc.TimeoutError, TimeoutError):
            raise StoreError(f"Can't use {self.name}: it is busy. Try again.") from None
        except OSError as fault:
            raise explained(self.name, fault) from None


def upsert(connection: Connection, table: Table) -> "postgresql.Insert | sqlite.Insert":
    """An insert that takes `on_conflict_…`, for either engine."""
    dialect = import_module(f"sqlalchemy.dialects.{connection.dialect.name}")  # Only one is loaded.
    return cast("postgresql.Insert | sqlite.Insert", dialect.insert(table))


def _engine(url: str, **how: Any) -> Engine:
    return create_engine(
        url,
        hide_parameters=True,
        poolclass=QueuePool,
        pool_size=CONNECTIONS,
        max_overflow=0,
        pool_timeout=LOCK_SECONDS,
        pool_use_lifo=True,
        **how,
    )


def _connect_sqlite(path: Path) -> sqlite3.Connection:
    # `writing` begins transactions itself.
    connection = sqlite3.connect(
        path, isolation_level=None, check_same_thread=False, cached_statements=_STATEMENTS
    )
    # Text that is no UTF-8 then spoils its own row, and not the query, whose error would quote it.
    connection.text_factory = partial(str, encoding="utf-8", errors="surrogateescape")
    try:
        connection.execute(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000}")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # A plain fsync on macOS stops at the cache.
    except BaseException:
        connection.close()
        raise
    return connection
