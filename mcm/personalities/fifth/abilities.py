"""The six abilities."""

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}


def modifier_of(score: int) -> int:
    return (score - 10) // 2
