"""Handouts whose pictures are uploaded, shared, replaced and taken back, and who may see each."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO

from PIL import Image

from faults.stored import Stored
from mcm.core.model.stored_files import FILES
from mcm.personalities.handouts.state import HANDOUTS
from mcm.pictures.parts import PREVIEW, TILE_PIXELS, WHOLE, tiles_under
from tests.support.pictures import noise

_SIZES = [(300, 40), (40, 300), (280, 60), (430, 430)]
"""Each has several tiles, and the last is stored in several chunks."""


@dataclass(frozen=True)
class Picture:
    """Noise, so that no two are alike in any part."""

    size: tuple[int, int]
    seed: int

    @classmethod
    def new(cls, chance: random.Random) -> "Picture":
        return cls(chance.choice(_SIZES), chance.getrandbits(48))

    def drawn(self) -> Image.Image:
        return noise(self.size, self.seed)

    def is_in(self, content: bytes) -> bool:
        return _pixels(content) == self.drawn().tobytes()


@dataclass
class Handout:
    title: str
    owner: str
    friend: str
    """The one member whom it is ever shared with."""
    picture: Picture | None = None
    """The last that was acknowledged."""
    coming: Picture | None = None
    """One that is on its way."""
    picture_id: str | None = None
    """As the answer to its upload gave it, if one came."""
    may_be_shared: bool = False
    """From when the line that shares it is sent, until the one that ends that is acknowledged."""
    steps: list[str] = field(default_factory=list)
    """What its owner is still to do with it."""

    @classmethod
    def new(cls, title: str, owner: str, friend: str, chance: random.Random) -> "Handout":
        end = chance.choice([[], ["unshare"], ["unshare", "remove"], ["remove"]])
        return cls(title, owner, friend, steps=["upload", "share", "upload", *end])

    def allows(self, name: str) -> bool:
        return name == self.owner or (name == self.friend and self.may_be_shared)


def check(handouts: list[Handout], stored: Stored) -> Iterator[str]:
    kept, sizes = stored.all(HANDOUTS).values(), stored.all(FILES)
    due = {each.title: each for each in handouts if each.picture}
    if sorted(each.title for each in kept) != sorted(due):
        yield f"picture: the handouts are {sorted(e.title for e in kept)}, and not {sorted(due)}"
    used = {each.file for each in kept if each.picture}
    for key in (stored.files.keys() | sizes.keys()) - used:
        yield f"orphan: no handout has the file {key}"
    for each in kept:
        if not (sent := due.get(each.title)):
            continue
        if not each.picture or sent.picture_id not in (None, each.picture.id):
            yield f"picture: {each.title} has {each.picture}, but was given {sent.picture_id}"
            continue
        assert sent.picture is not None
        parts = stored.files.get(each.file, {})
        if torn := _torn(sent.picture, parts):
            yield f"torn: {each.title} is not as it was sent in {torn}"
        elif sizes.get(each.file) != sum(map(len, parts.values())):
            yield f"torn: {each.title} is counted as {sizes.get(each.file)} bytes"


def _torn(picture: Picture, parts: dict[str, bytes]) -> list[str]:
    drawn, (width, height) = picture.drawn(), picture.size
    due = {WHOLE: drawn.tobytes()}
    for name, left, top in tiles_under((0, 0, width, height)):
        box = left, top, min(left + TILE_PIXELS, width), min(top + TILE_PIXELS, height)
        due[name] = drawn.crop(box).tobytes()
    torn = [name for name, pixels in due.items() if _pixels(parts.get(name, b"")) != pixels]
    return torn if _pixels(parts.get(PREVIEW, b"")) else [*torn, PREVIEW]


def _pixels(content: bytes) -> bytes | None:
    try:
        return Image.open(BytesIO(content)).convert("RGB").tobytes()
    except OSError:
        return None
