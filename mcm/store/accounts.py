"""Accounts and their tokens. Only hashes of passwords, tokens and codes are stored."""

import hashlib
import secrets
from collections.abc import Collection

from sqlalchemy import ColumnElement, bindparam, delete, insert, or_, select, update

from mcm.core.model.account_ids import new_id
from mcm.core.model.errors import Refusal
from mcm.core.model.members import Account
from mcm.core.model.names import checked_name, fold, skeleton
from mcm.store import bulk, destinations, meta, resets
from mcm.store.database import Connection, upsert
from mcm.store.tables import accounts, tokens

TOKEN_BYTES = 24
MOST_SIGN_INS = 100

_REVOCATIONS = "revocations"
_CLAIM = "claim:"
_ACCOUNT = (accounts.c.id, accounts.c.name, accounts.c.admin)
_BY_NAME = select(*_ACCOUNT, accounts.c.password_hash).where(accounts.c.folded == bindparam("name"))
_BY_ID = select(accounts.c.id).where(accounts.c.id == bindparam("account"))
_CLASH = select(accounts.c.name).where(
    or_(accounts.c.folded == bindparam("folded"), accounts.c.skeleton == bindparam("skeleton"))
)
_BY_TOKENS = """
    SELECT hash, expires, accounts.id, name, admin
    FROM tokens JOIN accounts ON accounts.id = account_id WHERE hash IN (VALUES {rows})"""


def digest(token: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()


def check_free(connection: Connection, name: str) -> None:
    taken = connection.scalar(_CLASH, {"folded": fold(name), "skeleton": skeleton(name)})
    if taken is not None:
        clash = "is taken" if fold(taken) == fold(name) else f"looks too much like {taken}"
        raise Refusal(f"The name {name} {clash}. Choose another.", "denied", detail={"taken": True})


def add(
    connection: Connection,
    name: str,
    password_hash: str | None,
    *,
    admin: bool = False,
    account_id: str | None = None,
) -> Account:
    account = Account(account_id or new_id(), checked_name(name), admin)
    row = {
        "id": account.id,
        "name": account.name,
        "folded": fold(account.name),
        "skeleton": skeleton(account.name),
        "password_hash": password_hash,
        "admin": admin,
    }
    statement = upsert(connection, accounts).on_conflict_do_nothing().returning(accounts.c.id)
    if connection.scalar(statement, row) is None:
        check_free(connection, account.name)
        if account_id:
            raise Refusal(f"Another account has just taken the place of {account.name}.")
        return add(connection, name, password_hash, admin=admin)  # Only the random id clashed.
    return account


def find(connection: Connection, name: str) -> tuple[Account, str | None] | None:
    """The account and its password's hash."""
    row = connection.execute(_BY_NAME, {"name": fold(name)}).first()
    return None if row is None else (Account(*row[:3]), row.password_hash)


def by_name(connection: Connection, name: str) -> Account | None:
    found = find(connection, name)
    return found[0] if found else None


def named(connection: Connection, name: str) -> Account:
    found = by_name(connection, name)
    if found is None:
        raise Refusal(f"There is no account {name}. `mcm accounts list` shows them.", "not_found")
    return found


def by_id(connection: Connection, account_id: str, *, lock: bool = False) -> Account | None:
    query = select(*_ACCOUNT).where(accounts.c.id == account_id)
    row = connection.execute(query.with_for_update() if lock else query).first()
    return None if row is None else Account(*row)


def check_exists(connection: Connection, account_id: str) -> None:
    if connection.scalar(_BY_ID, {"account": account_id}) is None:
        raise Refusal("This account has been removed.", "not_signed_in")


def everyone(connection: Connection) -> list[Account]:
    rows = connection.execute(select(*_ACCOUNT).order_by(accounts.c.folded))
    return [Account(*row) for row in rows]


def set_password(connection: Connection, account_id: str, password_hash: str) -> None:
    """Also ends every sign-in of the account, its reset link and its webhooks."""
    connection.execute(
        update(accounts).where(accounts.c.id == account_id).values(password_hash=password_hash)
    )
    revoke_all(connection, account_id)


def still_has_password(connection: Connection, account_id: str, password_hash: str) -> bool:
    """Holds the account's row, so that a sign-in can't slip past a change of password."""
    query = select(accounts.c.password_hash).where(accounts.c.id == account_id).with_for_update()
    return bool(connection.scalar(query) == password_hash)


def add_token(connection: Connection, account_id: str, token: str, expires: int | None) -> None:
    row = {"hash": digest(token), "account_id": account_id, "expires": expires}
    connection.execute(insert(tokens), row)
    if expires is not None:
        oldest = (
            select(tokens.c.hash)
            .where(tokens.c.account_id == account_id, tokens.c.expires.is_not(None))
            .order_by(tokens.c.expires.desc())
            .offset(MOST_SIGN_INS)
        )
        _revoke(connection, tokens.c.hash.in_(oldest))


def by_tokens(connection: Connection, hashes: Collection[str], now: int) -> dict[str, Account]:
    """The account for each of these token hashes that is still good."""
    return {
        token_hash: Account(account_id, name, bool(admin))
        for token_hash, expires, account_id, name, admin in bulk.select(
            connection, _BY_TOKENS, hashes
        )
        if expires is None or expires > now
    }


def holders(connection: Connection, asked: list[tuple[str, int]]) -> list[Account | None]:
    """`by_tokens`, for those who each ask with a hash and the time."""
    found = by_tokens(connection, [each for each, _ in asked], max(now for _, now in asked))
    return [found.get(each) for each, _ in asked]


def holds_token(connection: Connection, token_hash: str) -> bool:
    """Holds the token's row, so that nothing is tied to a sign-in as it ends."""
    query = select(tokens.c.hash).where(tokens.c.hash == token_hash).with_for_update()
    return connection.scalar(query) is not None


def revoke(connection: Connection, token_hash: str) -> None:
    _revoke(connection, tokens.c.hash == token_hash)


def revoke_all(connection: Connection, account_id: str) -> None:
    _revoke(connection, tokens.c.account_id == account_id)
    resets.withdraw(connection, account_id)
    # Whoever had the old password may have added one, to go on reading.
    destinations.end_webhooks(connection, account_id, "the account's password was changed")


def revoke_expired(connection: Connection, now: int) -> None:
    _revoke(connection, tokens.c.expires <= now)


def _revoke(connection: Connection, which: ColumnElement[bool]) -> None:
    if revoked := connection.scalars(delete(tokens).where(which).returning(tokens.c.hash)).all():
        destinations.remove_signed_out(connection, revoked)
        meta.put(connection, _REVOCATIONS, secrets.token_hex(8))


def revocation_stamp(connection: Connection) -> str | None:
    """Changes whenever a token is revoked, which tells nodes to check their sign-ins."""
    return meta.get(connection, _REVOCATIONS)


def offer_claim(connection: Connection, code: str) -> bool:
    """Store a code that makes its giver the admin, unless there already is one."""
    if connection.scalar(select(accounts.c.id).where(accounts.c.admin).limit(1)):
        return False
    meta.put(connection, _CLAIM + digest(code), "")
    return True


def is_claim(connection: Connection, code: str) -> bool:
    return meta.get(connection, _CLAIM + digest(code)) is not None


def claim(connection: Connection, account_id: str, code: str) -> bool:
    if not meta.remove(connection, _CLAIM + digest(code)):
        return False
    end_claims(connection)
    connection.execute(update(accounts).where(accounts.c.id == account_id).values(admin=True))
    return True


def end_claims(connection: Connection) -> None:
    meta.remove_all(connection, _CLAIM)


def is_admin(connection: Connection, account_id: str) -> bool:
    """As stored, since a sign-in on another node may be older than the claim."""
    stored = by_id(connection, account_id)
    return stored is not None and stored.admin
