"""A client for bots and tools, which loses and repeats nothing. See docs/building/client.md."""

from mcm.client.client import Client
from mcm.client.messages import ConnectionFailed, Event, Refused, Reply

__all__ = ["Client", "ConnectionFailed", "Event", "Refused", "Reply"]
