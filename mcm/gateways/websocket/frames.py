"""Short cuts for the two WebSocket frames that carry lines. Tests hold them to the library."""

from functools import lru_cache

from websockets.frames import apply_mask  # type: ignore[attr-defined]

_WHOLE_TEXT = 0x81
_MASKED = 0x80


def text_frame(payload: bytes) -> bytes:
    """A server's frames are unmasked, so one can be made once and sent to many."""
    return _header(len(payload), 0) + payload


def lone_text_frame(data: bytes) -> bytes | None:
    """The payload, if the data is exactly one whole text frame from a client."""
    header, mask, payload = _parts(len(data))
    return apply_mask(data[payload], data[mask]) if header and data.startswith(header) else None


@lru_cache(maxsize=1024)
def _header(size: int, masked: int) -> bytes:
    if size < 126:
        return bytes([_WHOLE_TEXT, masked | size])
    if size < 65536:
        return bytes([_WHOLE_TEXT, masked | 126]) + size.to_bytes(2)
    return bytes([_WHOLE_TEXT, masked | 127]) + size.to_bytes(8)


@lru_cache(maxsize=1024)
def _parts(frame_size: int) -> tuple[bytes, slice, slice]:
    """The header that a client's frame of this size has, if any has, and where the rest lies."""
    start = 6 if frame_size < masked_size(126) else 8
    size = frame_size - start
    is_possible = 0 < size < 65536 and masked_size(size) == frame_size
    return (
        _header(size, _MASKED) if is_possible else b"",
        slice(start - 4, start),
        slice(start, None),
    )


def masked_size(payload_size: int) -> int:
    """The fewest bytes in which a client can send such a frame."""
    return payload_size + (6 if payload_size < 126 else 8 if payload_size < 65536 else 14)
