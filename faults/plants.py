"""Faults to plant in a SQLite server, most as triggers, to show that the checker finds them."""

import itertools
import sqlite3
from contextlib import closing

_TRIGGERS = {
    "lost-writes": """AFTER INSERT ON events WHEN NEW.type = 'say' AND NEW.id % 3 = 0
        AND NEW.body NOT LIKE '%tonight%'
        BEGIN DELETE FROM events WHERE room_id = NEW.room_id AND id = NEW.id; END""",
    "forgotten-keys": "AFTER INSERT ON receipts BEGIN DELETE FROM receipts; END",
    "lost-notices": """BEFORE INSERT ON outbox WHEN NEW.event_id % 3 = 0
        BEGIN SELECT RAISE(IGNORE); END""",
    "open-wall": """AFTER INSERT ON events WHEN json_extract(NEW.body, '$.walled')
        BEGIN UPDATE events SET body = json_remove(body, '$.walled')
        WHERE room_id = NEW.room_id AND id = NEW.id; END""",
    "leak": """AFTER INSERT ON events WHEN json_extract(NEW.body, '$.leaders') IS NOT NULL
        BEGIN UPDATE events SET body = json_set(body, '$.everyone', json_extract(body, '$.leaders'))
        WHERE room_id = NEW.room_id AND id = NEW.id; END""",
    "double-blows": """AFTER UPDATE ON state WHEN NEW.kind = 'fights.monster'
        BEGIN UPDATE state SET value = json_set(value, '$.stats.hp',
        2 * json_extract(NEW.value, '$.stats.hp') - json_extract(OLD.value, '$.stats.hp'))
        WHERE kind = NEW.kind AND key = NEW.key AND room_id = NEW.room_id; END""",
    "free-arrows": """BEFORE UPDATE ON state WHEN NEW.kind = 'characters.sheet'
        BEGIN SELECT RAISE(IGNORE); END""",
    "kept-bytes": "BEFORE DELETE ON files BEGIN SELECT RAISE(IGNORE); END",
    "lost-tiles": """BEFORE INSERT ON files WHEN NEW.part = '0,0'
        BEGIN SELECT RAISE(IGNORE); END""",
    "open-handouts": """AFTER INSERT ON state WHEN NEW.kind LIKE '%handouts.handouts'
        BEGIN UPDATE state SET value = json_set(value, '$.for_all', json('true'))
        WHERE kind = NEW.kind AND key = NEW.key AND room_id = NEW.room_id; END""",
}

PLANTS = [*_TRIGGERS, "lost-patches"]


def plant_in_database(path: str, names: tuple[str, ...]) -> None:
    with closing(sqlite3.connect(path)) as connection:
        for name in _TRIGGERS.keys() & names:
            connection.execute(f'CREATE TRIGGER "{name}" {_TRIGGERS[name]}')


def plant_in_code(names: tuple[str, ...]) -> None:
    """In the node's own process, for what never passes through the database."""
    if "lost-patches" in names:
        from mcm.hub.rooms import patches

        between, calls = patches.between, itertools.count()
        patches.between = lambda old, new: between(old, new) if next(calls) % 3 else None
