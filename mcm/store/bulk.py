"""Statements over many rows at once, for the few hot queries.

Core's executemany spends more time on each row's parameters than SQLite does on the row, and
gives up the GIL for every row. One statement with many VALUES does neither.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Any

from mcm.store.database import Connection

MOST_ROWS = 256

Rows = Sequence[tuple[object, ...]]


def run(connection: Connection, statement: str, rows: Rows) -> list[Any]:
    """Run the statement with the rows bound in place of its `{rows}`. Return what it selects.

    A query with a `?` for each value of a row is instead repeated for each, in one statement.
    """
    driver = connection.connection.driver_connection
    sqlite = driver if isinstance(driver, sqlite3.Connection) else None
    selected: list[Any] = []
    while rows:
        # Powers of two, so that few different statements have to be prepared.
        count = min(MOST_ROWS, 1 << (len(rows).bit_length() - 1))
        sql = _with_marks(statement, "?" if sqlite else "%s", len(rows[0]), count)
        values = tuple(chain.from_iterable(rows[:count]))
        if sqlite:
            selected += sqlite.execute(sql, values)
        elif (result := connection.exec_driver_sql(sql, values)).returns_rows:
            selected += result  # The engine must see PostgreSQL's faults, to replace connections.
        rows = rows[count:]
    return selected


def select(connection: Connection, query: str, values: Iterable[object]) -> list[Any]:
    """`run`, for rows of one value."""
    return run(connection, query, [(each,) for each in values])


@cache
def _with_marks(statement: str, mark: str, width: int, count: int) -> str:
    if "{rows}" not in statement:
        return " UNION ALL ".join([statement.replace("?", mark)] * count)
    row = f"({', '.join([mark] * width)})"
    return statement.format(rows=", ".join([row] * count))
