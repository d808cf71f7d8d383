"""The process that decodes an upload, from standard input to standard output.

Its last line on standard error is its answer.
"""

import sys
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import IO, Any

import msgspec
from PIL import Image, ImageOps, ImageSequence

from mcm.core.model.errors import Refusal
from mcm.pictures import tiles
from mcm.pictures.colours import plain
from mcm.pictures.confinement import confine
from mcm.pictures.messages import Bounds, Declined, Encoded
from mcm.pictures.parts import PREVIEW, WHOLE, preview_size

_WEBP_SIDE = 16383
_SHORTEST_FRAME = 20
_USUAL_FRAME = 100
"""The milliseconds for which browsers show a frame that asks for less than the shortest."""


def main(format: str, bounds: Bounds) -> Encoded | Declined:
    confine(bounds.megabytes, bounds.seconds)
    Image.MAX_IMAGE_PIXELS = None  # Ours is checked instead, with words that name the fix.
    try:
        return _encode(sys.stdin.buffer, format, bounds)
    except Refusal as refusal:
        return Declined(refusal.text, refusal.code)
    except MemoryError:
        return Declined(
            f"That picture needs more than {bounds.megabytes:,} MiB to unpack. Scale it down.",
            "too_large",
        )
    except Exception:  # A decoder raises what it likes at a damaged file.
        return Declined("That picture is damaged or cut short. Save it anew, and send it again.")


def _encode(source: IO[bytes], format: str, bounds: Bounds) -> Encoded:
    with Image.open(source, formats=[format]) as checked:
        _check_size(checked, 1, bounds)
        checked.verify()
    source.seek(0)
    is_lossy = format == "JPEG" or (format == "WEBP" and _is_lossy_webp(source))
    source.seek(0)
    opened = Image.open(source, formats=[format])
    # A phone's JPEG may hold more pictures, such as a map of depth.
    moves = format != "JPEG" and getattr(opened, "is_animated", False)
    frames, times = _frames(opened, bounds) if moves else ([_upright(opened)], [])
    first = frames[0]
    if first is not opened:
        opened.close()
    how: dict[str, Any] = {"format": "PNG", "compress_level": 4}
    if moves:
        how = {"format": "WEBP", "lossless": not is_lossy, "quality": 90 if is_lossy else 25}
        how |= {"save_all": True, "append_images": frames[1:], "duration": times, "method": 0}
        how["loop"] = opened.info.get("loop", 1)
    elif is_lossy and first.mode == "RGB":
        how = {"format": "JPEG", "quality": 90, "subsampling": 0}
    elif is_lossy:
        how = {"format": "WEBP", "quality": 90, "method": 1}
    index = [(name, _write(content)) for name, content in _parts(first, how)]
    return Encoded(*first.size, f"image/{how['format'].lower()}", index)


def _write(content: bytes) -> int:
    """Not through `sys.stdout`, which would try a failed write again as the process ends."""
    try:
        with open(sys.stdout.fileno(), "wb", closefd=False) as output:
            return output.write(content)
    except OSError as fault:
        raise Refusal(str(fault), "storage") from None


def _check_size(picture: Image.Image, frames: int, bounds: Bounds) -> None:
    width, height = picture.size
    side = bounds.side if frames == 1 else min(bounds.side, _WEBP_SIDE)
    if frames > bounds.frames:
        fault = f"has more than the limit of {bounds.frames:,} frames. Send a still of it"
    elif max(width, height) > side:
        fault = f"is {width:,} × {height:,}, and the limit is {side:,} pixels a side. Scale it down"
    elif width * height * frames > bounds.pixels:
        fault = (
            f"is {width:,} × {height:,}{' in many frames' * (frames > 1)}, and the limit is "
            f"{bounds.pixels:,} pixels in all. Scale it down"
        )
    else:
        return
    raise Refusal(f"That picture {fault}.", "too_large")


def _is_lossy_webp(source: IO[bytes]) -> bool:
    """By the chunk that holds the first frame's colours, which Pillow does not tell."""
    source.seek(12)
    while len(header := source.read(8)) == 8 and not header.startswith(b"VP8L"):
        if header.startswith(b"VP8 "):
            return True
        size = int.from_bytes(header[4:], "little")
        source.seek(16 if header.startswith(b"ANMF") else size + size % 2, 1)
    return False


def _frames(opened: Image.Image, bounds: Bounds) -> tuple[list[Image.Image], list[int]]:
    frames, times = [], []
    for count, frame in enumerate(ImageSequence.Iterator(opened), start=1):
        _check_size(frame, count, bounds)  # A GIF's later frame can make it larger.
        frames.append(_upright(frame.copy()))
        time = int(frame.info.get("duration") or 0)
        times.append(time if time >= _SHORTEST_FRAME else _USUAL_FRAME)
    return frames, times


def _upright(frame: Image.Image) -> Image.Image:
    frame.load()
    with suppress(SyntaxError, ValueError, TypeError, OSError):  # Damaged EXIF spoils no picture.
        ImageOps.exif_transpose(frame, in_place=True)
    return plain(frame)


def _parts(picture: Image.Image, how: dict[str, Any]) -> Iterator[tuple[str, bytes]]:
    picture.save(whole := BytesIO(), **how)
    yield WHOLE, whole.getvalue()
    whole.close()
    yield from tiles.cut(picture)
    size = preview_size(*picture.size)
    picture.resize(size, reducing_gap=2).save(preview := BytesIO(), "WEBP", quality=82, method=2)
    yield PREVIEW, preview.getvalue()


if __name__ == "__main__":
    answer = main(sys.argv[1], msgspec.json.decode(sys.argv[2], type=Bounds))
    sys.stderr.buffer.write(b"\n" + msgspec.json.encode(answer))
