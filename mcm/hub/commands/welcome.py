"""What follows a good password, token or code."""

from contextlib import suppress

from mcm.core.engine.turn import Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Reply, answer
from mcm.core.model.members import Account
from mcm.core.model.room import LOBBY
from mcm.core.social.membership import admit
from mcm.hub import wire
from mcm.hub.commands.context import CommandContext
from mcm.hub.commands.data import SignInReply
from mcm.hub.commands.guessing import Guesses
from mcm.hub.commands.joining import Joiner
from mcm.hub.commands.recap_queue import RecapQueue
from mcm.hub.sessions.sign_ins import SignIns
from mcm.store import accounts, receipts
from mcm.store.database import Connection
from mcm.store.failures import Full

NO_SUCH_CLAIM = "That code is wrong or used. A server with no admin prints one at start."


class Welcome:
    def __init__(
        self, sign_ins: SignIns, joiner: Joiner, recaps: RecapQueue, guesses: Guesses
    ) -> None:
        self._sign_ins = sign_ins
        self._joiner = joiner
        self._recaps = recaps
        self._guesses = guesses

    async def sign_in(
        self,
        context: CommandContext,
        who: Account,
        token: str,
        *,
        is_new_token: bool,
        returning: bool = True,
        remark: str = "",
    ) -> Reply:
        session = context.session
        self._sign_ins.start(session, who, token)
        text = f"Signed in as {who.name}.{remark}"
        if code := session.claim_code:
            session.claim_code = None
            with suppress(Refusal, Full):
                await self.become_admin(context, code)
                text += " You are now the server's admin."
        if session.for_programs:
            if returning and (recap := await self._recaps.welcome(session, who.id)):
                session.notify(recap)
            data = SignInReply(name=who.name, admin=context.account.admin)
            if is_new_token:
                data["token"] = token
            return answer(text, data)
        if is_new_token:
            text += f" Next time you can use: /resume {token}"
        session.notify(wire.notice(text))
        # Made before the replay moves the read mark, and shown after it, where it will be seen.
        recap = await self._recaps.welcome(session, who.id) if returning else None
        reply = await self._joiner.return_to_last_room(context)
        if recap:
            session.notify(recap)
        return reply

    async def become_admin(self, context: CommandContext, code: str) -> Reply:
        admin = Account(context.account.id, context.account.name, admin=True)
        done = answer("You are now the server's admin, and lead the lobby.")

        def save(connection: Connection) -> None:
            if not accounts.claim(connection, admin.id, code):
                raise self._guesses.failed(context.session.address, NO_SUCH_CLAIM)
            receipts.add(connection, context.receipts_for(done))

        def lead(turn: Turn) -> None:
            admit(turn, admin, announce=False)

        await context.store.write(save)
        for session in self._sign_ins.of(admin):
            session.account = admin
        await context.decide(lead, live=await context.rooms.get(LOBBY), keyed=False)
        return done
