import json

import pytest

from mcm.personalities.homesheets.formulas import worked_out
from tests.personalities.characters.scenes import done
from tests.personalities.imports.avrae import brakka
from tests.personalities.imports.foundry import actor, effect, item, klass, part, wren
from tests.personalities.imports.scenes import brought, fifth

NIMBLE = (10, 18, 14, 10, 16, 10)


@pytest.mark.parametrize("model", [2, 4])
def test_both_of_foundrys_models_give_the_same_sheet(model):
    seen = brought(wren(model))
    assert seen.data["name"] == "Wren"
    assert seen.of("level", "hp", "max_hp", "temp_hp", "ac", "init") == (6, 30, 42, 3, 15, 3)
    assert seen.of("dex_save", "str_save", "stealth", "arcana", "perception") == (7, 0, 9, 6, 2)
    assert seen.of("spell_dc", "spell_attack", "gold", "pp") == (14, 6, 40, 1)
    assert seen.actions == {
        "Thorn": "attack=+7 damage=1d8+4[piercing] magical",
        "Longbow": "attack=+3 damage=1d8+3[piercing] ranged",
        "Mend": "heal=1d4+3 uses=Luck cost=2",
        "Sneak Attack": "damage=2d6",
        "Sleet Bolt": "attack=spell damage=2d10[cold] ranged level=0",
        "Boom": "damage=2d8[thunder] save=con half level=1 higher=1d8",
    }
    assert seen.counters == {
        "slot1": (3, 4, "long"),
        "slot2": (2, 2, "long"),
        "hit dice": (5, 6, "long"),
        "Luck": (1, 2, "short"),
    }
    assert seen.items == {"Rope": 2, "Thorn": 1, "Longbow": 1, "Leather": 1, "Cloak": 1}
    assert seen.data["defences"] == {"immune": ["charmed"]}
    assert "Not understood" not in seen.reply


def test_before_foundry_10_system_was_data():
    older = json.loads(
        json.dumps(wren(2)).replace('"system"', '"data"').replace("system.", "data.")
    )
    assert brought(older).data == brought(wren(2)).data


def worn(kind, value, **more):
    armour = {"value": value} | more
    return item(kind, "equipment", equipped=True, type={"value": kind}, armor=armour)


def ring(**how):
    return item(
        "Ring", "equipment", [effect("Ward", ("system.attributes.ac.bonus", 2, "1"))], **how
    )


MONK = item("Calm", "feat", [effect("Calm", ("system.attributes.ac.calc", 5, "unarmoredMonk"))])
SIXTH = {"key": "system.attributes.ac.calcs", "type": "add", "value": "unarmoredBarb"}
TOUGH = item("Hide", "feat", [{"name": "Hide", "transfer": True, "system": {"changes": [SIXTH]}}])


@pytest.mark.parametrize(
    ("items", "way", "ac"),
    [
        ([worn("medium", 14, dex=2), worn("shield", 2, magicalBonus=1)], {"calc": "default"}, 19),
        ([worn("heavy", 18, dex=None)], {"calc": "default"}, 18),
        ([MONK], {"calc": "default"}, 17),
        ([worn("shield", 2)], {"calc": "flat", "flat": 12}, 12),
        ([worn("shield", 2)], {"calc": "natural", "flat": 17}, 19),
        ([], {"calc": "custom", "formula": "12 + @abilities.con.mod"}, 14),
        ([], {"value": 16}, 16),
        ([ring(equipped=True, attunement="required", attuned=False)], {"calc": "mage"}, 17),
        ([ring(equipped=False)], {"calc": "default"}, 14),
        ([ring(equipped=True, attunement=1)], {"calc": "default"}, 14),
        ([TOUGH], {"calcs": ["unarmored", "armored"]}, 16),
        ([TOUGH, worn("light", 11)], {"calcs": ["unarmored", "armored"]}, 15),
    ],
)
def test_armour_class(items, way, ac):
    assert brought(actor(*items, scores=NIMBLE, attributes={"ac": way})).of("ac") == (ac,)


def test_effects_that_last_count_and_the_others_are_named():
    changes = [("system.abilities.str.value", 4, "19"), ("system.traits.dr.value", 2, "cold")]
    changes += [
        ("system.attributes.hp.bonuses.level", 2, "2"),
        ("flags.dnd5e.jackOfAllTrades", 0, "1"),
    ]
    changes += [("system.bonuses.abilities.save", 2, "+ @abilities.wis.mod")]
    effects = [
        effect("Gifts", *changes),
        effect("Haste", ("system.attributes.ac.bonus", 2, "2"), duration={"seconds": 60}),
        effect("Off", ("system.abilities.dex.value", 5, "3"), disabled=True),
        effect("Odd", ("flags.midi-qol.advantage.all", 0, "1")),
        effect("Blessed", ("system.bonuses.abilities.skill", 2, "1d4")),
    ]
    things = klass("Bard", 2, 8), item("Fighting Style: Defense", "feat")
    seen = brought(actor(*things, scores=NIMBLE, effects=effects, flags={"initiativeAlert": True}))
    assert seen.of("str", "dex", "ac", "hp", "cha_save", "nature", "init") == (
        19,
        18,
        14,
        21,
        3,
        1,
        10,
    )
    assert seen.data["defences"] == {"resist": ["cold"]}
    assert (
        "the passing effect Haste; the effect Odd; a bonus to skills (+1d4); "
        "Fighting Style: Defense, which Foundry does not apply either."
    ) in seen.reply


def test_a_versatile_weapon_a_style_and_what_is_not_identified():
    swing = {
        "activities": {"a": {"type": "attack"}},
        "type": {"value": "martialM"},
        "equipped": True,
    }
    swing |= {"properties": ["ver"], "damage": {"base": part(1, 8, "slashing")}, "proficient": 1}
    secret = {"identified": False, "unidentified": {"name": "Odd Sword"}}
    things = klass("Fighter", 11, 10), item("Sword of Doom", "weapon", **swing, **secret)
    seen = brought(actor(*things, bonuses={"mwak": {"attack": "+1", "damage": "2 + 1d4[fire]"}}))
    assert seen.actions["Odd Sword"].startswith("attack=+5 damage=1d8")
    assert seen.actions["Odd Sword two-handed"] == "attack=+5 damage=1d10+2[slashing]+1d4[fire]"
    assert seen.actions["Extra Attack"].count("Odd Sword") == 3
    assert "Doom" not in repr(seen.data) + seen.reply


def test_pact_magic_and_slots_set_by_hand():
    spells = {"pact": {"value": 1}, "spell1": {"value": 1, "override": 1}}
    seen = brought(actor(klass("Warlock", 11, 8, casting=("pact", "cha")), spells=spells))
    assert (seen.counters["slot5"], seen.counters["slot1"]) == ((1, 3, "short"), (1, 1, "long"))


@pytest.mark.parametrize(
    ("more", "cause"),
    [({"_stats": {"systemId": "pf2e"}}, 'system "pf2e"'), ({"type": "vehicle"}, 'a "vehicle"')],
)
def test_another_actor_is_refused_by_name(table, more, cause):
    assert cause in table.alice(f"/char import\n{json.dumps(actor() | more)}").text


@pytest.mark.parametrize(
    ("formula", "plain"),
    [
        ("(ceil((5)/2))d6 + (3) + (-1)", "3d6+2"),
        ("1d8 + (1d6 + 2) + 1d8 - 1d4", "2d8+1d6-1d4+2"),
        ("2d6ro<3 + max(1, (-2)) * 2", "2d6ro<3+2"),
        ("+ +2[blessing]", "2"),
        ("(10) - (-1)", "11"),
        ("", "0"),
        ("2 * 1d6", None),
        ("1d8 - (1d6 + 2)", None),
        ("1/0", None),
        ("?", None),
        ("1d6 (2)", None),
        ("(2)(3)", None),
        ("(2)3", None),
    ],
)
def test_a_formula(formula, plain):
    assert worked_out(formula) == plain


def test_avraes_character():
    table = fifth()
    seen = brought(brakka(), table)
    assert seen.of("str", "level", "hp", "max_hp", "ac", "init") == (18, 8, 70, 79, 15, 7)
    assert seen.of("str_save", "sleight_of_hand", "spell_dc", "gold", "hit_die") == (
        7,
        5,
        13,
        12,
        12,
    )
    assert seen.actions["Greataxe"] == "attack=+7 damage=1d12+4[slashing]+1d6[fire] magical"
    assert seen.actions["Javelin"] == "attack=+7 damage=1d6+4[piercing]"
    assert seen.actions["Acid Breath"] == "damage=3d6[acid] save=dex dc=14 half uses=Breath"
    assert seen.actions["Magic Missile"].startswith("damage=1d4+1[force] times=4 level=2")
    assert (seen.counters["slot2"], seen.counters["Breath"]) == ((1, 2, "short"), (1, 1, "short"))
    assert seen.data["defences"] == {"resist": ["acid", "nonmagical slashing"]}
    assert "disadvantage on stealth; Trickery." in seen.reply
    assert "only announced when cast: Odd Hex." in seen.reply
    done(table.gm, "*npc add orc hp=90 ac=10", "*reveal orc")
    table.next_dice(10, 1)
    done(table.alice, "/use rage", "/use javelin orc")
    assert "deals orc1 7 piercing damage" in "".join(table.bob.heard)
