"""What the run changes for all players at once, and what they count together."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal


@dataclass
class Weather:
    cut_chance: float = 0.01
    """How likely a player hangs up between a request and its answer."""
    long_lines: bool = False
    upload: Literal["none", "wanted", "under way"] = "none"
    """The run asks for one at a time, since each keeps a core busy."""
    uploader: str | None = None
    """Whose the next is, since they have a picture to replace."""
    closing: bool = False
    counts: Counter[str] = field(default_factory=Counter)
    cut_by_kills: Counter[str] = field(default_factory=Counter)
    """By their kind, the requests that a node had been sent, and had not answered when it died."""
    stored_unanswered: Counter[str] = field(default_factory=Counter)
    """Those of them that proved to be stored."""
