"""What notices tell programs."""

from typing import Any, Literal, TypedDict

from mcm.core.model.declarations import data_of_type, event_data


@data_of_type("hello")
class HelloData(TypedDict):
    protocol: int
    registration: str


@data_of_type("presence")
class PresenceData(TypedDict):
    online: bool


@data_of_type("move")
class MoveData(TypedDict):
    """What to give as `?room=`, on a new connection that is to replace this one."""

    hint: str


@data_of_type("panels")
class PatchData(TypedDict):
    """A change to the view that the connection follows."""

    patch: Any


@event_data
class ConnectionData(TypedDict):
    """What has become of this connection, or that it is to send a body."""

    kind: Literal["signed_out", "removed", "restart", "no_sign_in", "paste"]
