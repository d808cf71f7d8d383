"""Rolling for a character and buying one, in a game whose layout says how."""

from functools import partial
from math import floor

from mcm.dice import Result, describe
from mcm.personalities.characters.stats import as_id, held_to
from mcm.personalities.characters.wording import scores_in_words
from mcm.plugin import Game, Layout, Making, Refusal, Turn, quoted, roll_open, suggest


def how_to_make(game: Game, layout: Layout) -> str:
    ways = ["/char roll"] * any(each.roll for each in layout.stats)
    ways += ["/char buy"] * bool(layout.making.lines)
    return f"{game.title} characters are made with {' or '.join([*ways, '/char new NAME'])}."


def rolled_scores(turn: Turn, game: Game, layout: Layout, opening: str) -> dict[str, int]:
    """One open roll for all the stats that have the same dice."""
    by_dice: dict[str, list[str]] = {}
    for stat in (each for each in layout.stats if each.roll):
        by_dice.setdefault(stat.roll, []).append(stat.name)
    if not by_dice:
        raise Refusal(f"No stat is rolled for. {how_to_make(game, layout)} {layout.making.help}")

    def scores(names: list[str], result: Result) -> dict[str, int]:
        totals = zip(names, result.totals, strict=True)
        return {name: held_to(game, name, floor(total)) for name, total in totals}

    def announce(names: list[str], result: Result) -> str:
        return f"{opening}: {scores_in_words(scores(names, result), game)}.\n{describe(result)}"

    found: dict[str, int] = {}
    for dice, all_names in by_dice.items():
        for names in (all_names[at : at + 10] for at in range(0, len(all_names), 10)):
            line = f"{len(names)} {dice}" if names[1:] else dice
            found |= scores(names, roll_open(turn, line, announce=partial(announce, names)))
    return {each.name: found[each.name] for each in layout.stats if each.roll}


def blank_worksheet(game: Game, layout: Layout) -> dict[str, int]:
    making = layout.making
    if not making.lines:
        raise Refusal(f"No stat is bought. {how_to_make(game, layout)} {making.help}")
    return dict.fromkeys(making.lines, 0 if making.array else making.least)


def line_named(layout: Layout, stats: dict[str, int], word: str) -> str:
    by_number = {str(number): stat for number, stat in enumerate(stats, start=1)}
    labelled = {as_id(each.label): each.name for each in layout.stats}
    name = by_number.get(word.rstrip(".")) or labelled.get(as_id(word), as_id(word))
    if name not in stats:
        near = suggest(word, stats) or f" Give 1 to {len(stats)}, or a name."
        raise Refusal(f"Your worksheet has no line {quoted(word)}.{near}")
    return name


def check_line(layout: Layout, value: int) -> None:
    making = layout.making
    steps = range(making.least, making.most + 1, making.step)
    if value not in ((0, *making.array) if making.array else steps):
        raise Refusal(f"That is no value for a line. {_values(layout)}")


def what_is_amiss(layout: Layout, stats: dict[str, int]) -> str:
    """Nothing, if the worksheet may be kept."""
    making = layout.making
    if tuple(stats) != making.lines:
        return "The game has changed. /char buy starts over."
    if making.points is not None:
        gap = making.points - sum(stats.values())
        return f"Spend {gap} more." if gap > 0 else f"Take {-gap} off." if gap else ""
    left, extra = list(making.array), []
    for value in stats.values():
        if value in left:
            left.remove(value)
        else:
            extra.append(value)
    if due := ", ".join(layout.in_words(each) for each in left if each):
        return f"Still to give: {due}."
    return f"Given too often: {', '.join(map(layout.in_words, extra))}." if extra else ""


def worksheet_in_words(title: str, layout: Layout, stats: dict[str, int]) -> str:
    lines = [
        f"{number}. {stat.label if (stat := layout.stat(name)) else name} {layout.in_words(value)}"
        for number, (name, value) in enumerate(stats.items(), start=1)
    ]
    advice = "/char keep NAME keeps it."
    if amiss := what_is_amiss(layout, stats):
        advice = f"{amiss} /char set LINE VALUE changes a line. {_values(layout)}"
    return "\n".join([f"Your {title} worksheet:", *lines, advice])


def _values(layout: Layout) -> str:
    making: Making = layout.making
    if making.array:
        return f"The values are {', '.join(layout.in_words(n) for n in making.array if n)}."
    steps = f", in steps of {making.step}" * (making.step > 1)
    return f"Each is from {making.least} to {making.most}{steps}, and {making.points} in all."
