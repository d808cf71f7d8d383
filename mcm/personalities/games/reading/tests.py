"""Reads a file's tests."""

import re
from dataclasses import replace

from mcm.dice.ranks import HIDDEN, MOST_DICE, MOST_SIDES, Pool, Rule, Sum, names_in
from mcm.personalities.characters import as_id
from mcm.personalities.creatures import VITALS
from mcm.personalities.games.model import (
    BASE,
    DC,
    JOKER,
    LARGEST_TYPED,
    LAST,
    PLUS,
    SCORE,
    Option,
    Test,
)
from mcm.personalities.games.reading.fights import read_attack
from mcm.personalities.games.reading.outcomes import read_after, read_outcomes
from mcm.personalities.games.reading.scopes import Scope, is_small, reads_dice
from mcm.personalities.games.reading.sheet import KEPT_WORDS, Sheet
from mcm.personalities.games.reading.tables import LONGEST_SENTENCE, Table
from mcm.plugin import fold

MOST_TESTS = 20
MOST_POOLS = 4
MOST_OPTIONS = 8
MOST_VALUES = 16
MOST_SHOWN = 4
MOST_PARTS_IN_ALL = 800

_KEYS = (
    *("label", "help", "like", "dice", "roll", "total", "values", "outcomes", "up", "down", "show"),
    *("better", "stat", "score", "example", "options", "tags", "stakes", "after", "follows"),
    *("needs", "against", "doubles", "adds", "mention", "damage_taken"),
)
_NOT_INHERITED = ("label", "help", "like")
_POOL = re.compile(r"([0-9]{0,9}|\(.*\)) ?([dz])([0-9]{1,9}|f|%|\(.*\))(!?)")
_BETTER = re.compile(r"(?:(raises|lowers) )?(?:the )?(.*)")


def read_tests(file: Table, sheet: Sheet) -> dict[str, Test]:
    group, tables, tests = file.table("test", MOST_TESTS), dict[str, Table](), dict[str, Test]()
    for key in group:
        if not isinstance(group.raw(key), dict):
            group.fault(key, "Each test has a heading with its name, such as [test.action].")
            continue
        name, table = group.name(key), group.table(key).only(*_KEYS)
        if like := table.among("like", table.name_at("like"), tables, "earlier test"):
            table.inherit(tables[like], _NOT_INHERITED)
        if name in tables:
            group.fault(key, f"The name {name} is given twice. Choose another.")
        tables[name] = table
        tests[name] = _test(name, table, sheet, tests)
    for name, use in sheet.uses.items():
        sheet.entries[name].among("test", use.test, tests, "test")
    return tests


def _test(name: str, table: Table, sheet: Sheet, earlier: dict[str, Test]) -> Test:
    faults_before = len(table.faults.found)
    follows = [
        table.among("follows", n, earlier, "earlier test") for n in table.names_at("follows")
    ]
    followed = [earlier[each] for each in follows if each]
    told_before = [
        {"success", *map(as_id, each.rule.outcomes), *dict(each.rule.shown)} for each in followed
    ]
    last = sorted(LAST + each for each in set.intersection(*told_before)) if followed else []
    options = _options(table, sheet)
    numbers = [*sheet.numbers, SCORE, BASE, JOKER, DC, *options, *last]
    pools = table.table("dice", MOST_POOLS, short="dice")
    names = tuple(map(pools.name, pools))
    values = _values(table, names)
    for own in {*names, *values}.intersection(numbers):
        table.fault("values" if own in values else "dice", f"The name {own} is taken. Rename it.")
    scope, moves = _moving(table, Scope(numbers, values, names))
    dice = tuple(_pool(pools, key, scope) for key in pools)
    if not dice and not follows:
        table.fault("dice", 'A test needs dice, as in dice = "2d6", unless it follows another.')
    outcomes = read_outcomes(table, scope)
    shown, mentioned = (
        [table.among(key, as_id(n), values, "value") for n in table.texts(key, MOST_SHOWN)]
        for key in ("show", "mention")
    )
    told = tuple((each, scope.value(each)) for each in dict.fromkeys(shown + mentioned) if each)
    if len(told) > MOST_SHOWN:
        table.fault("mention", f"A test shows and mentions at most {MOST_SHOWN} values in all.")
    rule = Rule(dice, scope.value("roll"), told, outcomes.rank, outcomes.names)
    for each in values:
        scope.value(each)  # One that nothing names may have faults too.
    trees = (*rule.told, *rule.of_pools, rule.roll)
    if not is_small(("+", *trees), MOST_PARTS_IN_ALL):
        table.fault("", "This test's sums are too long in all. Shorten them.")
        rule, trees = Rule(dice, 0), ()
    used = names_in(*trees)
    if len(table.faults.found) == faults_before and dice:
        _check_what_is_told(table, rule)
    if DC in used:
        options.setdefault(DC, Option(DC, None))
    for option in options.values():
        if option.start is None and option.name in names_in(rule.roll, *rule.of_pools):
            table.fault("options", f"The dice rest on {option.name}, so give it a start.")
    score = table.table("score").only("start", "least", "most", "among")
    stat = table.among("stat", table.name_at("stat"), set(sheet.uses) - set(VITALS), "stat")
    in_the_count = HIDDEN in names_in(*(each.count for each in dice))
    moves = moves if dice else "changes nothing, since it has no dice"
    test = Test(
        name=name,
        label=table.text("label", name.replace("_", " ").capitalize()),
        help=table.text("help", longest=LONGEST_SENTENCE),
        rule=rule,
        total=scope.value("total") if _uses_total(table) else None,
        says=outcomes.says,
        successes=outcomes.successes,
        moves=moves.replace(SCORE, "number of dice") if in_the_count else moves,
        takes_score=SCORE in used,
        stat=stat,
        score=_option(SCORE, score),
        choices=score.numbers("among", 20),
        example=table.text("example"),
        options=options,
        tags=table.names_at("tags"),
        mentioned=tuple(mentioned),
        damage_taken=_damage_taken(table, outcomes.names),
        follows=tuple(each.name for each in followed),
        needs=Scope(numbers).read(table, "needs", table.sum("needs")) if "needs" in table else 1,
    )
    test = read_attack(read_after(table, test, sheet, numbers), table, sheet)
    amounts = (each.amount for changes in test.after.values() for each in changes)
    sheet.check_work(table, names_in(*trees, test.needs, *amounts))
    return test


def _damage_taken(table: Table, outcomes: tuple[str, ...]) -> dict[str, int]:
    group = table.table("damage_taken")
    return {
        group.among(key, key, outcomes, "outcome"): group.number(key, 100, 0, 1000) for key in group
    }


def _options(table: Table, sheet: Sheet) -> dict[str, Option]:
    group, options = table.named("options", MOST_OPTIONS), {}
    for key in group:
        name = group.name(key)
        if name != DC and name in (*KEPT_WORDS, *sheet.numbers, "gm", "blind", "who", "at"):
            group.fault(key, f"The name {name} is taken. Choose another.")
        options[name] = _option(
            name, group.table(key, short="start").only("start", "least", "most")
        )
    return options


def _option(name: str, table: Table) -> Option:
    least, most = table.bounds(-LARGEST_TYPED, LARGEST_TYPED)
    return Option(name, table.number("start", None, least, most), least, most)


def _values(table: Table, pools: tuple[str, ...]) -> dict[str, tuple[Table, str, Sum | None]]:
    all_dice: Sum = pools[0] if pools else 0
    for each in pools[1:]:
        all_dice = "+", all_dice, each
    usual: dict[str, Sum] = {"roll": all_dice, "total": ("+", "roll", SCORE)}
    values = {key: (table, key, table.sum(key) if key in table else usual[key]) for key in usual}
    own = table.table("values", MOST_VALUES)
    for key in own:
        if (name := own.name(key)) in KEPT_WORDS:
            own.fault(key, f"The name {name} has a meaning of its own. Choose another.")
        values[name] = own, key, own.sum(key)
    return values


def _uses_total(table: Table) -> bool:
    written = (table.raw(key) for key in ("outcomes", "show", "values"))
    return "total" in table or bool(re.search(r"\btotal\b", str(list(written)).lower()))


def _moving(table: Table, scope: Scope) -> tuple[Scope, str]:
    """Hidden modifiers and open bonuses both go where `better` says."""
    usual = "total" if _uses_total(table) else SCORE
    found = _BETTER.fullmatch(fold(table.text("better", usual)))
    assert found is not None
    verb, wanted = found[1] or "raises", as_id(found[2])
    table.among("better", wanted, [*scope.numbers, *scope.values, *scope.pools], "number or dice")

    def moved(name: str, meaning: Sum) -> Sum:
        sign = "+" if verb == "raises" else "-"
        return (sign, meaning, ("+", PLUS, HIDDEN)) if name == wanted else meaning

    what = "number of dice" if wanted in scope.pools else wanted.replace("_", " ")
    return replace(scope, moved=moved), f"{verb} the {what}"


def _pool(pools: Table, key: str, scope: Scope) -> Pool:
    found = _POOL.fullmatch(fold(pools.text(key, longest=200)))
    if found is None:
        pools.fault(
            key,
            'Give dice such as "2d6", "4dF", "1d6!" or "(score)d6". What is added goes under '
            'total, and "highest(dice, 2)" under roll keeps the best two.',
        )
        return Pool(1, 6)
    sides = {"f": "3", "%": "100"}.get(found[3], found[3])
    count, size = (
        scope.read(pools, key, pools.sum(key, each)) for each in (found[1] or "1", sides)
    )
    if reads_dice(count) or reads_dice(size):
        pools.fault(key, "Which dice are thrown can't rest on how dice fall.")
        return Pool(1, 6)
    if isinstance(count, int) and not 0 <= count <= MOST_DICE:
        pools.fault(key, f"Give at most {MOST_DICE} dice.")
    if isinstance(size, int) and not 2 <= size <= MOST_SIDES:
        pools.fault(key, f"A die has 2 to {MOST_SIDES} sides.")
    count = scope.moved(as_id(key), count)
    return Pool(count, size, -2 if found[3] == "f" else -(found[2] == "z"), bool(found[4]))


def _check_what_is_told(table: Table, rule: Rule) -> None:
    if not any(map(reads_dice, rule.told)):
        table.fault("outcomes", "No outcome, and nothing under show, rests on the dice.")
    elif HIDDEN not in names_in(*rule.told, *rule.of_pools):
        table.fault(
            "better",
            'Say what a bonus or a hidden modifier moves, as in better = "raises total", '
            '"raises dice" or "lowers dc". The outcomes or the dice must rest on it.',
        )
