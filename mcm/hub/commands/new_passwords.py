"""Changing your own password, and setting a forgotten one by a one-time link."""

from mcm.core.engine.arguments import KnownName
from mcm.core.engine.built_ins import full_name
from mcm.core.engine.commands import Needs
from mcm.core.engine.turn import Turn, World
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Reply, answer
from mcm.core.model.members import Account
from mcm.core.model.names import fold
from mcm.core.model.typos import is_one_slip
from mcm.core.social.everyday_words import is_common
from mcm.hub.commands.account import (
    Code,
    Password,
    check_signed_out,
    expiry,
    new_token,
)
from mcm.hub.commands.context import CommandContext
from mcm.hub.commands.data import ResetReply, TokenReply
from mcm.hub.commands.declaring import HubCommands
from mcm.hub.commands.guessing import Guesses
from mcm.hub.commands.welcome import Welcome
from mcm.hub.sessions.passwords import hash_password
from mcm.hub.sessions.sign_ins import SignIns
from mcm.store import accounts, destinations, receipts, resets, standings
from mcm.store.database import Connection

new_passwords = HubCommands("passwords", "Sign in")

RESET_HOURS = new_passwords.limit("reset-hours", 24, "hours that a link from /reset lasts")
CODE_BYTES = 16
HOUR_MILLISECONDS = 60 * 60 * 1000
MOST_WORDS_IN_A_NAME = 5

_AROUND_A_NAME = "@\"“”'‘’<>,:;="
_NO_SUCH_CODE = (
    "That code is wrong, used or too old. If you have just used it, /login with the new "
    "password. Otherwise ask the server's admin for another."
)


@new_passwords.hub_command(
    "/passwd", needs=Needs.ACCOUNT, example="/passwd a longer one", secret=True
)
async def change_password(context: CommandContext, sign_ins: SignIns, new: Password) -> Reply:
    """Set your own password. Your other sign-ins end, and this one gets a new token."""
    me, old_token = context.account, context.session.token_hash
    if not context.insisted and await _starts_with_a_name(context, new):
        raise Refusal(
            f"Held back: that starts with a name, but all of it would become the password of "
            f"{me.name}. For another's password, the server's admin uses "
            f"{_spelled(context.world, '/reset')} NAME. "
            "If you meant it, send it again.",
            "held_back",
        )
    password_hash = await sign_ins.hashing(lambda: hash_password(new))
    token = new_token(context)
    text = "Your password is changed, and your other sign-ins have ended."
    told_at = await context.store.read(destinations.of, me.id)
    if any(each.token_hash is None and not each.ended for each in told_at):
        text += " So have your notices by Discord and ntfy: add yours again."
    done = answer(text)

    def save(connection: Connection) -> None:
        if not accounts.by_tokens(connection, [old_token], sign_ins.now):
            raise Refusal("This sign-in has ended. Use /login.", "not_signed_in")
        destinations.hand_on(connection, old_token, accounts.digest(token))
        accounts.set_password(connection, me.id, password_hash)
        accounts.add_token(connection, me.id, token, expiry(context))
        receipts.add(connection, context.receipts_for(done))

    async with sign_ins.no_checks:
        await sign_ins.store_now(old_token)
        await context.store.write(save)
        sign_ins.start(context.session, me, token)
    sign_ins.end_others(me, context.session)
    return Reply(done.text, TokenReply(token=token))


@new_passwords.hub_command("/reset", needs=Needs.ACCOUNT, example="/reset alice")
async def reset(context: CommandContext, name: KnownName) -> Reply:
    """For the server's admin: get a one-time link with which someone sets a new password."""
    me = context.account

    def save(connection: Connection) -> Reply:
        if not accounts.is_admin(connection, me.id):
            raise Refusal(
                "Only the server's admin can reset a password. Ask whoever hosts this server.",
                "denied",
            )
        found = accounts.by_name(connection, name)
        if found is None:
            raise Refusal(f"There is no account {name}. Check its spelling.", "not_found")
        # No receipt is kept, since it would hold the code. A resent line gets a new one.
        return answer(*offer_reset(connection, context.world, found))

    return await context.store.write(save)


@new_passwords.hub_command(
    "/newpass",
    needs=Needs.NOTHING,
    example="/newpass 5f1c9e0b7a3d4c28 a new password",
    secret=True,
)
async def use_reset(
    context: CommandContext,
    sign_ins: SignIns,
    guesses: Guesses,
    welcome: Welcome,
    code: Code,
    password: Password,
) -> Reply:
    """Set a new password with a code from the server's admin, and sign in."""
    address, code_hash = context.session.address, accounts.digest(code)
    check_signed_out(context)
    async with guesses.one_from(address):
        account_id = await context.store.read(resets.holder, code_hash, context.now)
        if account_id is None:
            raise guesses.failed(address, _NO_SUCH_CODE)
    password_hash = await sign_ins.hashing(lambda: hash_password(password))
    token = new_token(context)

    def save(connection: Connection) -> Account:
        who = accounts.by_id(connection, account_id, lock=True)
        if who is None or not resets.use(connection, code_hash):
            raise Refusal(_NO_SUCH_CODE, "denied")
        accounts.set_password(connection, who.id, password_hash)
        accounts.add_token(connection, who.id, token, expiry(context))
        return who

    who = await context.store.write(save)
    sign_ins.end_others(who, context.session)
    return await welcome.sign_in(context, who, token, is_new_token=True)


def offer_reset(connection: Connection, world: World, account: Account) -> tuple[str, ResetReply]:
    """Store a new code for the account, and return what its maker is told."""
    code, hours = world.chance.token(CODE_BYTES), world.limits[RESET_HOURS]
    expires = world.chance.now() // 1000 + hours * HOUR_MILLISECONDS
    resets.offer(connection, account.id, accounts.digest(code), expires)
    text = (
        f"Give this to {account.name} alone. It sets their password once, within {hours} "
        f"hour{'s' * (hours != 1)}, and replaces any earlier one.\n"
        f"In a browser, the server's address and then: /#reset={code}\n"
        f"Or typed: {_spelled(world, '/newpass')} {code} PASSWORD"
    )
    return text, {"name": account.name, "code": code, "hours": hours}


def _spelled(world: World, name: str) -> str:
    """So that it works in any room."""
    return name if all(c.built_in for c, _ in world.rules.meanings(name)) else full_name(name)


async def _starts_with_a_name(context: CommandContext, password: str) -> bool:
    """Only names that the sender can look up anyway count, so the answer tells nothing."""
    words = [word.strip(_AROUND_A_NAME) for word in password.split()[:MOST_WORDS_IN_A_NAME]]

    def names_someone_here(turn: Turn) -> bool:
        near = turn.roster.names_near(words[0]) if len(words) > 1 and len(words[0]) > 2 else []
        if not is_common(words[0]) and any(is_one_slip(fold(words[0]), fold(n)) for n in near):
            return True
        starts = (" ".join(words[: count + 1]) for count in range(len(words)))
        return any(turn.world.rules.name_hint(turn, start) for start in starts)

    if await context.store.read(_knows, context.account, words[0]):
        return True
    return context.session.subscription is not None and await context.ask(names_someone_here)


def _knows(connection: Connection, me: Account, name: str) -> bool:
    other = accounts.by_name(connection, name)
    if other is None:
        return False
    mine, theirs = (
        {each.room_id for each in standings.of(connection, [who.id])} for who in (me, other)
    )
    return other.id == me.id or bool(mine & theirs) or accounts.is_admin(connection, me.id)
