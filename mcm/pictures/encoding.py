"""Has an upload decoded and encoded anew in another process, which can be capped and killed."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import msgspec

from mcm.core.model.errors import Refusal
from mcm.pictures.formats import START_BYTES, format_of
from mcm.pictures.messages import Bounds, Declined, Encoded

_decode_answer = msgspec.json.Decoder(Encoded | Declined).decode


def encode(source: IO[bytes], target: IO[bytes], bounds: Bounds) -> Encoded:
    """Write the picture's parts to `target`, or refuse it. Both are files on disk. It blocks."""
    source.seek(0)
    format = format_of(source.read(START_BYTES))
    os.lseek(source.fileno(), 0, os.SEEK_SET)  # `seek` may only move within Python's buffer.
    # With -P nothing is imported from the current folder.
    command = [sys.executable, "-P", "-m", "mcm.pictures.child"]
    folders = [os.environ.get("PYTHONPATH"), str(Path(__file__).parents[2])]
    try:
        child = subprocess.run(
            [*command, format, msgspec.json.encode(bounds).decode()],
            stdin=source,
            stdout=target,
            stderr=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, folders))},
            timeout=bounds.seconds,
        )
        answer: Encoded | Declined = _decode_answer(child.stderr.rpartition(b"\n")[2])
    except subprocess.TimeoutExpired:
        why = f"That picture takes more than {bounds.seconds:,} seconds to unpack. Scale it down."
        raise Refusal(why, "too_large") from None
    except msgspec.DecodeError:
        raise Refusal("That picture could not be unpacked. Save it anew, or smaller.") from None
    if isinstance(answer, Declined):
        if answer.code == "storage":  # The host's to mend, and no fault of the picture.
            raise OSError(answer.text)
        raise Refusal(answer.text, answer.code)
    return answer


def chunks_of(encoded: Encoded, target: IO[bytes], most: int) -> Iterator[tuple[str, int, bytes]]:
    """Each part's name, with the number and the bytes of each of its chunks."""
    target.seek(0)
    for name, size in encoded.parts:
        for number, start in enumerate(range(0, size, most)):
            yield name, number, target.read(min(most, size - start))
