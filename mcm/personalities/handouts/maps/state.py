"""What a room keeps of a map's fog and markers."""

from msgspec import Struct

from mcm.personalities.handouts.state import KIB, MIB, personality

_limit = personality.limit

FOG_BYTES = _limit("fog-bytes", 16 * MIB, "bytes of fog on a room's maps")
STEPS_KEPT = _limit("fog-steps", 30, "changes to a map's fog that can be taken back")
STEP_BYTES = _limit("fog-step-bytes", 256 * KIB, "bytes kept to take back earlier fog changes")
STROKE_POINTS = _limit("stroke-points", 200, "points in a stroke of the brush")
STROKE_ROWS = _limit("stroke-rows", 200_000, "rows of pixels that a stroke's segments cross")
MOST_MARKERS = _limit("markers", 200, "markers on a map for each member, and for monsters")
QUIET_SECONDS = _limit("map-quiet-seconds", 120, "seconds between two lines about a map's fog")

OPEN = "open"
"""Stands for both the digest and the mask of a tile with no fog."""


class Step(Struct, frozen=True, array_like=True):
    number: int
    size: int


class Fog(Struct, frozen=True, omit_defaults=True):
    """A map's fog, tile by tile. All is covered that it does not list."""

    size: tuple[int, int] | None = None
    """That of the picture which it was painted on."""
    tiles: dict[str, str] = {}
    """By `column,row`: `OPEN`, or a digest of the tile's mask."""
    weight: int = 0
    """What its tiles count for against `FOG_BYTES`."""
    steps: tuple[Step, ...] = ()
    """Oldest first."""
    told: dict[str, int] = {}
    """By a reader's id, or `all`: when they last heard that more of it was revealed."""


class Marker(Struct, frozen=True, omit_defaults=True):
    x: int
    y: int
    order: int
    """Higher if it was placed later. It counts secret moves too, so it stays on the server."""
    name: str = ""
    """A henchman's."""


FOGS = personality.state("fog", Fog, shown="at once")
"""By the key of the handout."""
MASKS = personality.state("mask", str, shown="at once")
"""By `HANDOUT_KEY/TILE`, for the tiles that are partly covered."""
STEPS = personality.state("fog-step", dict[str, str], shown="at once")
"""By `HANDOUT_KEY/NUMBER`: the masks of the tiles that a change touched, as they were before."""
MARKERS = personality.state("marker", Marker, shown="at once")
"""By the key of a `Spot`. Only `markers.py` reads them, and it minds the threads."""
