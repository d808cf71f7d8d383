"""Random tables, which players can roll on without reading them."""

from mcm.personalities.tables import adding
from mcm.personalities.tables.commands import (
    add_table,
    draw_on,
    notes_in,
    personality,
    table_named,
)

__all__ = ["add_table", "adding", "draw_on", "notes_in", "personality", "table_named"]
