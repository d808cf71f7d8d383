"""Asks the host which account each member of a moved campaign is, or takes that from flags."""

import argparse
import sys

from mcm.core.model.errors import Refusal
from mcm.core.model.members import Member
from mcm.core.model.text import clean
from mcm.server.moving.seating import Seating
from mcm.store import accounts
from mcm.store.database import Database

_HOW = """\
Whoever gets a member's place reads their whispers, and a leader's gets every secret.
For each member, type one of these:
  NAME       the account here that is the same person
  +          make an account with the member's name (+NAME for another)
  Enter      leave them waiting, to be matched later"""


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--match",
        action="append",
        default=[],
        metavar="MEMBER[=ACCOUNT]",
        help="this member is that account here, which gets their whispers (can be repeated)",
    )
    parser.add_argument(
        "--new",
        action="append",
        default=[],
        metavar="MEMBER[=NAME]",
        help="make an account for this member, and print a link that sets its password",
    )
    parser.add_argument(
        "--rest",
        choices=("wait", "new", "namesakes"),
        help="ask nothing: the other members wait, get new accounts, or are the accounts here "
        "that have their names (default: ask at a terminal, and else wait)",
    )


def settle(args: argparse.Namespace, database: Database, seating: Seating) -> None:
    with database.reading() as connection:
        for member, name in _pairs(seating, args.match):
            account = accounts.named(connection, name)
            # The flags of a run that was cut short may be given again.
            if seating.seats.get(member.id) != (member, account.name, account.id):
                seating.match(member, account)
        for member, name in _pairs(seating, args.new):
            seating.make(connection, member, name)
        for member in seating.waiting:
            if args.rest == "new":
                seating.make(connection, member, member.name)
            elif args.rest == "namesakes" and (
                namesake := accounts.by_name(connection, member.name)
            ):
                seating.match(member, namesake)
    if not args.rest and seating.waiting and sys.stdin and sys.stdin.isatty():
        _ask_for_all(database, seating)
    seating.check()


def report(room: str, seating: Seating, ways_in: list[str]) -> None:
    for member, name, account_id in seating.seats.values():
        say(f"{described(member)} is {'the' if account_id else 'the new'} account {name}.")
    if waiting := seating.waiting:
        names = ", ".join(map(described, waiting[:50])) + ", and more" * (len(waiting) > 50)
        say(
            f"Waiting for an account, with their characters and whispers: {names}.\n"
            f"Give each one with: mcm rooms match {room} --match {waiting[0].name}=ACCOUNT\n"
            f"Or make one with:   mcm rooms match {room} --new {waiting[0].name}"
        )
    if ways_in:
        print("\n\n".join(ways_in))


def described(member: Member) -> str:
    standing = "banned" if member.banned else "has left" if member.gone else "leads" * member.leader
    return member.name + f" ({standing})" * bool(standing)


def say(text: str) -> None:
    print(clean(text), file=sys.stderr)


def _pairs(seating: Seating, flags: list[str]) -> list[tuple[Member, str]]:
    parts = (each.partition("=") for each in ",".join(flags).split(",") if each.strip())
    return [
        (seating.named(member.strip()), (name if equals else member).strip())
        for member, equals, name in parts
    ]


def _ask_for_all(database: Database, seating: Seating) -> None:
    say(_HOW)
    for member in seating.waiting:
        with database.reading() as connection:
            namesake = accounts.by_name(connection, member.name)
        hint = f" [someone here is named {namesake.name}]" if namesake else ""
        while not _took(database, seating, member, _answer(f"{described(member)}{hint}: ")):
            pass


def _answer(prompt: str) -> str:
    print(prompt, end="", file=sys.stderr, flush=True)
    if not (line := sys.stdin.readline()):
        raise Refusal("The questions were not answered.")
    return line.strip()


def _took(database: Database, seating: Seating, member: Member, answer: str) -> bool:
    try:
        with database.reading() as connection:
            if answer.startswith("+"):
                seating.make(connection, member, answer[1:].strip() or member.name)
            elif answer:
                seating.match(member, accounts.named(connection, answer))
    except Refusal as refusal:
        say(refusal.text)
        return False
    return True
