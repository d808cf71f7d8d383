"""`mcm accounts`."""

import argparse
import getpass
import secrets
import sys

from mcm.cli.options import Commands, add_command, add_group, opened, read_file
from mcm.core.model.errors import Refusal
from mcm.core.model.members import Account
from mcm.core.model.names import checked_name
from mcm.core.model.room import LOBBY
from mcm.core.social.membership import admit
from mcm.hub.commands.new_passwords import offer_reset
from mcm.hub.sessions.passwords import checked_password, hash_password
from mcm.personalities.dnd.accounts_file import read_accounts_file
from mcm.personalities.dnd.records import RECORDS, record_of
from mcm.store import accounts
from mcm.store.database import Connection
from mcm.store.editing import editing, looking
from mcm.store.removal import remove_account


def register(commands: Commands) -> None:
    actions = add_group(commands, "accounts", "Add, import, list or remove accounts.")
    parser = add_command(actions, "add", add)
    parser.add_argument("names", nargs="+", metavar="NAME")
    parser.add_argument("--admin", action="store_true", help="admins lead the lobby")
    parser.add_argument("--token", action="store_true", help="no password: print a lasting token")
    importing = add_command(actions, "import", import_file)
    importing.add_argument("file", metavar="FILE")
    for parser in (importing, add_command(actions, "export", export)):
        parser.add_argument("--room", default=LOBBY, help="whose records (%(default)s)")
    add_command(actions, "list", list_accounts)
    for_one = {"passwd": set_password, "reset": reset, "token": print_token, "remove": remove}
    for name, run in for_one.items():
        add_command(actions, name, run).add_argument("name", metavar="NAME")


def add(args: argparse.Namespace) -> None:
    """Make accounts, all of them or none."""
    names = [_named(name) for name in args.names]
    with opened(args, create=True) as (database, world):
        hashes = [None if args.token else _asked_password(name) for name in names]
        with database.writing() as connection:
            made = [
                accounts.add(connection, name, password_hash, admin=args.admin)
                for name, password_hash in zip(names, hashes, strict=True)
            ]
            lines = [_new_token(connection, account) for account in made if args.token]
            if args.admin:
                accounts.end_claims(connection)
                with editing(connection, world, LOBBY) as turn:
                    for account in made:
                        admit(turn, account, announce=False)
    _print(lines)
    if not args.token:
        print(f"Added {', '.join(names)}.", file=sys.stderr)


def import_file(args: argparse.Namespace) -> None:
    """Read an accounts file into a room's records, printing a token for each new account."""
    entries = read_accounts_file(read_file(args.file))
    lines = []
    with (
        opened(args, create=True) as (database, world),
        database.writing() as connection,
        editing(connection, world, args.room) as turn,
    ):
        for entry in entries:
            try:
                account = accounts.by_name(connection, entry.name)
                if account is None:
                    account = accounts.add(connection, entry.name, None)
                    lines.append(_new_token(connection, account))
                admit(turn, account, announce=False)
            except Refusal as refusal:
                raise Refusal(f"Line {entry.line}: {refusal.text} Nothing was imported.") from None
            RECORDS.put(turn, account.id, entry.record)
    _print(lines)
    counts = f"{len(entries)} account{'s' * (len(entries) != 1)} ({len(lines)} new)"
    print(f"Imported {counts} into the room {turn.room.name}.", file=sys.stderr)


def export(args: argparse.Namespace) -> None:
    """Print a room's records as an accounts file. It holds the hidden modifiers."""
    with opened(args) as (database, world), database.reading() as connection:
        turn = looking(connection, world, args.room)
    _print([f"{member.name}:{record_of(turn, member.id)}" for member in turn.members()])


def list_accounts(args: argparse.Namespace) -> None:
    """Print every account's name, and which are admins."""
    with opened(args) as (database, _), database.reading() as connection:
        _print([each.name + " admin" * each.admin for each in accounts.everyone(connection)])


def set_password(args: argparse.Namespace) -> None:
    """Set an account's password, and end all its sign-ins."""
    with opened(args) as (database, _):
        with database.reading() as connection:
            account = accounts.named(connection, args.name)
        password_hash = _asked_password(account.name)
        with database.writing() as connection:
            accounts.set_password(connection, account.id, password_hash)
    print(f"Changed the password of {account.name}, and ended their sign-ins.", file=sys.stderr)


def reset(args: argparse.Namespace) -> None:
    """Print a one-time link with which the account's owner sets a new password."""
    with opened(args) as (database, world), database.writing() as connection:
        account = accounts.named(connection, args.name)
        text, _ = offer_reset(connection, world, account)
    print(text)


def print_token(args: argparse.Namespace) -> None:
    """Print NAME TOKEN, with a new token that does not expire."""
    with opened(args) as (database, _), database.writing() as connection:
        line = _new_token(connection, accounts.named(connection, args.name))
    print(line)


def remove(args: argparse.Namespace) -> None:
    """Remove an account for good. What it said stays in the rooms' history."""
    with opened(args) as (database, world), database.writing() as connection:
        account = accounts.named(connection, args.name)
        remove_account(connection, world, account)
    print(f"Removed the account {account.name}.", file=sys.stderr)


def _named(name: str) -> str:
    try:
        return checked_name(name)
    except Refusal as refusal:
        raise Refusal(f"{name[:40]!r}: {refusal.text}") from None


def _new_token(connection: Connection, account: Account) -> str:
    token = secrets.token_hex(accounts.TOKEN_BYTES)
    accounts.add_token(connection, account.id, token, expires=None)
    return f"{account.name} {token}"


def _asked_password(name: str) -> str:
    """From the keyboard, twice; or one line of standard input, for scripts."""
    if not sys.stdin.isatty():
        return hash_password(checked_password(sys.stdin.readline()))
    try:
        password = checked_password(getpass.getpass(f"Password for {name}: "))
        if checked_password(getpass.getpass("Again: ")) != password:
            raise Refusal("The two passwords differ. Nothing was changed.")
    except EOFError:
        raise Refusal("No password was given. Nothing was changed.") from None
    return hash_password(password)


def _print(lines: list[str]) -> None:
    sys.stdout.write("".join(f"{line}\n" for line in lines))
