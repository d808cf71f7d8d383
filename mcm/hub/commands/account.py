"""Signing in and out."""

import re
from contextlib import suppress
from functools import partial
from typing import Annotated

from mcm.core.engine.arguments import Argument, KnownName, Name
from mcm.core.engine.commands import Needs
from mcm.core.engine.turn import Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Reply, answer
from mcm.core.model.members import Account
from mcm.core.social.membership import is_invite
from mcm.hub import config
from mcm.hub.commands.context import CommandContext
from mcm.hub.commands.declaring import HubCommands
from mcm.hub.commands.guessing import Guesses
from mcm.hub.commands.welcome import NO_SUCH_CLAIM, Welcome
from mcm.hub.config import Config
from mcm.hub.sessions.passwords import checked_password, hash_password, password_matches
from mcm.hub.sessions.sign_ins import SignIns
from mcm.store import accounts
from mcm.store.database import Connection
from mcm.store.failures import Full

account = HubCommands("account", "Sign in")

DAY_MILLISECONDS = 24 * 60 * 60 * 1000
_NO_TOKEN = (
    " The server's disk is full, so you can only read, and you get no token: "
    "next time, use your password again."
)


def _code(turn: Turn, word: str) -> str:
    if not re.fullmatch(r"[0-9a-fA-F]{16,128}", word):
        raise Refusal("That is not a whole token or code. Copy all of it.", "denied")
    return word.lower()


Password = Annotated[str, Argument(lambda turn, typed: checked_password(typed), "password", True)]
Code = Annotated[str, Argument(_code, "password")]


@account.hub_command(
    "/register", needs=Needs.NOTHING, example="/register alice a long password", secret=True
)
async def register(
    context: CommandContext,
    options: Config,
    sign_ins: SignIns,
    guesses: Guesses,
    welcome: Welcome,
    name: Name,
    password: Password,
) -> Reply:
    """Make an account and sign in. The password has 8 characters or more, and may hold spaces."""
    session = context.session
    check_signed_out(context)
    way_in = options.registration
    if not (way_in == "open" or session.claim_code or (way_in == "invite" and session.invited)):
        fix = "Give your invite first, with /invited ROOM CODE."
        fix = fix if way_in == "invite" else "Ask the host for an account."
        raise Refusal(f"This server is not open to everyone. {fix}", "denied")
    await context.store.read(accounts.check_free, name)
    guesses.count_new_account(session.address)
    password_hash = await sign_ins.hashing(lambda: hash_password(password))
    token = new_token(context)

    def save(connection: Connection) -> Account:
        made = accounts.add(connection, name, password_hash)
        accounts.add_token(connection, made.id, token, expiry(context))
        return made

    made = await context.store.write(save)
    return await welcome.sign_in(context, made, token, is_new_token=True, returning=False)


@account.hub_command(
    "/login", needs=Needs.NOTHING, example="/login alice a long password", secret=True
)
async def login(
    context: CommandContext,
    sign_ins: SignIns,
    guesses: Guesses,
    welcome: Welcome,
    name: KnownName,
    password: Password,
) -> Reply:
    """Sign in with your password."""
    address = context.session.address
    check_signed_out(context)
    async with guesses.one_from(address, name):
        found, password_hash = await context.store.read(accounts.find, name) or (None, None)
        if not await sign_ins.hashing(lambda: password_matches(password_hash, password)):
            wrong = "Wrong name or password. If you are new, use /register."
            raise guesses.failed(address, wrong, name)
    token = new_token(context)

    assert found is not None and password_hash is not None

    def save(connection: Connection) -> None:
        if not accounts.still_has_password(connection, found.id, password_hash):
            raise Refusal("The password was changed just now. Use the new one.", "denied")
        accounts.add_token(connection, found.id, token, expiry(context))

    try:
        await context.store.write(save)
    except Full:
        sign_ins.store_later(token, save)
        return await welcome.sign_in(context, found, token, is_new_token=False, remark=_NO_TOKEN)
    return await welcome.sign_in(context, found, token, is_new_token=True)


@account.hub_command(
    "/resume", needs=Needs.NOTHING, example="/resume 5f1c9e0b7a3d4c28", secret=True
)
async def resume(
    context: CommandContext, sign_ins: SignIns, guesses: Guesses, welcome: Welcome, token: Code
) -> Reply:
    """Sign in with a token, from an earlier sign-in or from the host."""
    check_signed_out(context)
    asked = accounts.digest(token), sign_ins.now
    holder = await context.store.read_together(accounts.holders, asked)
    if holder is None:
        raise guesses.failed(
            context.session.address,
            "That token has expired or was revoked. Use /login NAME PASSWORD.",
        )
    return await welcome.sign_in(context, holder, token, is_new_token=False)


@account.hub_command("/logout", needs=Needs.ACCOUNT, example="/logout")
async def logout(context: CommandContext, sign_ins: SignIns) -> Reply:
    """Sign out, and revoke this sign-in's token."""
    token_hash = context.session.token_hash
    await context.store.write(accounts.revoke, token_hash)
    sign_ins.end(context.session)
    sign_ins.end_where(lambda other: other.token_hash == token_hash)
    return answer("You are signed out.")


@account.hub_command("/claim", needs=Needs.NOTHING, example="/claim 5f1c9e0b7a3d4c28", secret=True)
async def claim(context: CommandContext, guesses: Guesses, welcome: Welcome, code: Code) -> Reply:
    """Become the server's admin, with the one-time code that it printed at start."""
    if context.session.account is not None:
        return await welcome.become_admin(context, code)
    if not await context.store.read(accounts.is_claim, code):
        raise guesses.failed(context.session.address, NO_SUCH_CLAIM)
    context.session.claim_code = code
    return answer("The code is good. Now /register or /login, and you become the admin.")


@account.hub_command("/invited", needs=Needs.NOTHING, example="/invited crypt 5f1c9e0b7a3d4c28")
async def invited(context: CommandContext, guesses: Guesses, room: KnownName, code: Code) -> Reply:
    """Show a room's invite before /register, on a server that takes only invited players."""
    live = None
    with suppress(Refusal):
        live = await context.rooms.get(room)
    if live is not None and await context.ask(partial(is_invite, code=code), live=live):
        context.session.invited = True
        return answer(f"The invite is good. Now /register, then /join {live.name} {code}.")
    raise guesses.failed(
        context.session.address, "That invite does not work. Ask the room's leader for a new one."
    )


def check_signed_out(context: CommandContext) -> None:
    if context.session.account is not None:
        raise Refusal(f"You are signed in as {context.account.name}. /logout first.", "denied")


def new_token(context: CommandContext) -> str:
    return context.world.chance.token(accounts.TOKEN_BYTES)


def expiry(context: CommandContext) -> int:
    return context.now + context.world.limits[config.TOKEN_DAYS] * DAY_MILLISECONDS
