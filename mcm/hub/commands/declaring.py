"""Commands that the hub runs itself, because they wait on the database or another process."""

import typing
from collections.abc import Awaitable, Callable
from itertools import takewhile
from typing import Any, TypeVar

from mcm.core.engine.commands import Command, Needs
from mcm.core.engine.personality import Personality
from mcm.core.model.events import Reply

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Reply]])


class HubCommand(Command):
    def __init__(
        self,
        function: Callable[..., Awaitable[Reply]],
        names: tuple[str, ...],
        if_resent: Callable[..., Awaitable[object]] | None,
        only_decides: bool,
        **declared: Any,
    ) -> None:
        _, *self.parts = takewhile(_is_the_hubs, typing.get_type_hints(function).values())
        self.if_resent, self.only_decides = if_resent, only_decides
        super().__init__(function, names, handed=1 + len(self.parts), **declared)


def _is_the_hubs(hint: object) -> bool:
    return isinstance(hint, type) and hint.__module__.startswith("mcm.hub.")


class HubCommands(Personality):
    def hub_command(
        self,
        *names: str,
        needs: Needs,
        example: str,
        secret: bool = False,
        usage: str | None = None,
        heading: str | None = None,
        if_resent: Callable[..., Awaitable[object]] | None = None,
        only_decides: bool = False,
        in_a_turn: Command | None = None,
    ) -> Callable[[Handler], Handler]:
        """Declare `async def handler(context, PARTS…, ARGUMENTS…) -> Reply`.

        It is handed the parts of the hub that its annotations name, such as `presence: Presence`.
        Arguments work as in any command. `if_resent(context, PARTS…, reply)` does what is still
        owed to the connection when its key has been used. A command that `only_decides` answers
        with nothing but the outcome of its own turn, so no other need confirm the room first.
        """

        def declare(function: Handler) -> Handler:
            how = self._declaring(heading, example=example, secret=secret, usage=usage)
            how["in_a_turn"] = in_a_turn
            command = HubCommand(function, names, if_resent, only_decides, hub_needs=needs, **how)
            self.commands.append(command)
            return function

        return declare
