import pytest

from mcm.personalities.creatures import effect_options, read_effect

BLESSED = "blessed (+1d4 on attack, save), for 10 rounds."


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("blessed bonus=1d4 on=attack,save for 10 rounds", BLESSED),
        ("blessed for 10 rounds ON=Attacks, Saves BONUS = +1d4", BLESSED),
        ("“blessed” rounds=10 bonus=1D4 on=attack/save", BLESSED),
        ("blessed +1d4 on=attack,save 10 rounds", BLESSED),
        ("bane bonus=−1d4 on=attack", "bane (-1d4 on attack)."),
        (
            "shield of faith bonus=2 on=ac for 10 minutes",
            "shield of faith (+2 on ac), for 10 minutes.",
        ),
        ("mage armor for 8 hours", "mage armor, for 8 hours."),
        ("light for an hour", "light, for 1 hour."),
        ("light for=90m", "light, for 1 hour 30 minutes."),
        (
            "reckless adv on=attack,attacked until=turn",
            "reckless (advantage on attack, attacked), until their next turn.",
        ),
        ('slow dis="dexterity save"', "slow (disadvantage on dex save)."),
        ("guided bonus=1d4 on=check once", "guided (+1d4 on check), for one roll."),
        ("aura bonus=@cha_mod on=save", "aura (+3 on save)."),
        ("held until=Wisdom:15", "held, until they save (WIS)."),
        ("marked for death", "marked for death."),
        ('"on=fire for 3 rounds" for 2', "on=fire for 3 rounds, for 2 rounds."),
        ("STUN for 1 round", "stunned, for 1 round."),
    ],
)
def test_ways_to_write_one(table, words, told):
    table.play("alice", "/char new Ann cha=16")
    assert table.play("alice", f"/effect me {words}") == [f"Ann (alice): {told}"]


@pytest.mark.parametrize(
    "name", ["AC=5", "+1 to hit", "once bitten", "has advantage", "stun", "on fire", "bob's curse"]
)
def test_a_leaders_free_words_stay_the_name(table, name):
    table.play("gm", f"*effect alice {name}")
    assert table.row("alice")["effects"] == [name]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("/effect prone for 1 round", "Name who"),
        ("/effect me for 2 rounds", "Name the effect"),
        ("/effect shade prone", "Nobody here"),
        ("/effect me x bonus=1d4", "on=attack,save"),
        ("/effect me x on=attack", "bonus=1d4, adv or dis"),
        ("/effect me x adv", "on=attack,save"),
        ("/effect me x bonus=1d4 on=atack", "Did you mean attack"),
        ("/effect me x bonus=1d4 on=luck_save", "no roll called"),
        ("/effect me x bonus=1d4 on=ac", "give it a number"),
        ("/effect me x adv=damage", "No d20"),
        ("/effect me x bonus=1d on=save", "1d"),
        ("/effect me x bonus=1d6! on=save", "plain dice"),
        ("/effect me x bonus=21d4 on=save", "up to 20"),
        ("/effect me x bonus=100 on=save", "out of range"),
        ("/effect me x bonus= on=save", "whole number"),
        ("/effect me x bonsu=1 on=save", "Did you mean bonus"),
        ("/effect me x resist=fier", "Did you mean fire"),
        ("/effect me x for 0 rounds", "out of range"),
        ("/effect me x for 1.5 hours", "whole number"),
        ("/effect me x rounds=2 for 3 rounds", "twice"),
        ("/effect me x rounds=2 for 3 minutes", "only once"),
        ("/effect me x until=wis", "DC"),
        ("/effect me x until=dawn:3", "no characteristic"),
        ("/effect me x concentration=no", "by itself"),
        ("/effect me x concentration who=bob", "not yours"),
        (f"/effect me {'x' * 41}", "Shorten it"),
        ("/effect remove me prone", "no effect"),
        ("/effect remove bob", "Name the effect"),
        ("/concentrate off", "not concentrating"),
    ],
)
def test_a_bad_one_is_refused_and_nothing_happens(table, line, why):
    reply = table.alice(line)
    assert reply.code
    assert why in reply.text
    assert table.gm.heard == []


def test_a_bonus_reaches_the_rolls_that_it_names(table):
    table.play(
        "alice", "/effect me sly bonus=10 on=stealth", "/effect me quick bonus=2 on=dex_save"
    )
    table.play("alice", "/effect me deft bonus=1 on=dex_check")
    lines = ["/skill stealth", "/ability dex", "/save dex", "/save wis", "/skill arcana", "/rh"]
    table.play("alice", *lines, dice=[5] * 6)
    assert [event.data["total"] for event in table.bob.events] == [16, 6, 7, 5, 5, 5]


def test_one_name_does_not_stack_but_two_do(table):
    for name in ("blessed", "BLESSED", "inspired"):
        table.play("bob", f"/effect alice {name} bonus=2 on=save")
    table.play("alice", "/save wis", dice=[5])
    assert table.bob.events[0].data["total"] == 9


def test_a_shield_turns_a_hit(table):
    table.play("alice", "/ac 12", "/effect me shield bonus=5 on=ac until=turn")
    assert table.alice("/ac").text.endswith("is 12. Effects make it 5 better.")
    assert table.play("gm", "*rh orc1 alice", "*rh orc1 alice", dice=[11, 12]) == [
        "orc1 attacks alice and misses.",
        "orc1 attacks alice and hits.",
    ]


def test_what_serves_once_waits_for_its_roll_and_not_for_a_hidden_one(table):
    table.play("gm", "*effect alice lit adv=attacked once", "*rh shade alice")
    table.play("alice", "/rh")
    assert table.row("alice")["effects"] == ["lit"]
    table.play("gm", "*rh orc1 alice")
    assert table.row("alice")["effects"] == []


def test_timed_ones_outlast_a_fight_and_end_by_the_clock(table):
    table.play("alice", "/effect me warded for 10 minutes")
    table.play("gm", "*wait 299")
    assert table.row("alice")["effects"] == ["warded (6 minutes)"]
    assert table.play("gm", "*fight end", "*wait 290") == ["The fight is over."]
    assert table.play("gm", "*wait 11") == ["alice: no longer warded."]


def test_hold_person_allows_a_save_as_each_turn_ends(table):
    table.play("alice", "/effect orc1 paralyzed until=wis:15 concentration")
    table.turn_of("orc1")
    assert table.play("gm", "*next", dice=[14]) == ["Round 1: orc2 acts."]
    table.turn_of("orc1")
    assert table.play("gm", "*next", dice=[15])[:2] == [
        "orc1: no longer paralyzed.",
        "alice is no longer concentrating on paralyzed.",
    ]


def test_that_saves_dc_is_the_leaders(table):
    table.play("gm", "*effect alice frightened until=wis:17")
    assert table.row("alice", "gm")["under"][0]["dc"] == 17
    assert "17" not in str(
        (table.alice.events[0].data, table.alice.heard, table.row("alice", "alice"))
    )
    table.turn_of("alice")
    heard = table.play("alice", "/done", dice=[16])
    assert "alice rolls WIS save (+0) to be no longer frightened: failure." in heard


@pytest.mark.parametrize("words", ["stun", "Stunned", "stunn", '"stunned"', "stunned (2 rounds)"])
def test_ways_to_remove_one(table, words):
    table.play("gm", "*effect orc stunned for 2 rounds", "*effect orc1 prone")
    assert table.play("bob", f"/effect remove orc1-2 {words}") == [
        "orc1 and orc2: no longer stunned."
    ]
    assert table.row("orc1")["effects"] == ["prone"]


def test_all_come_off_a_name_of_two_words(table):
    table.play("alice", '/char new "Old Tom"', "/effect Old Tom prone", "/effect me wet")
    assert table.play("alice", "/effect remove Old Tom") == ["Old Tom (alice): all effects end."]


def test_they_have_a_limit_which_spends_nothing(table):
    table.play("alice", *(f"/effect bob hex{n}" for n in range(8)), "/concentrate fog")
    assert table.alice("/effect me, bob more concentration").code == "too_large"
    assert (table.row("alice")["effects"], table.row("alice")["concentration"]) == ([], "fog")


def test_the_notation_reads_back_what_it_writes():
    options = {"bonus": "-1d4", "on": "save", "adv": "str_check", "dis": "attacked", "once": ""}
    options |= {"resist": "nonmagical slashing,fire", "for": "90 minutes", "until": "wis:15"}
    effect = read_effect("odd", options)
    written = dict(word.partition("=")[::2] for word in effect_options(effect))
    assert read_effect("odd", written) == effect
    assert (effect.seconds, effect.resist) == (5400, ("nonmagical slashing", "fire"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/effect me warded bonus=1d4 on=armorclass", "Armour class is not rolled"),
        ("/cast ward level=2", "Armour class is not rolled"),
        ("/effect me mighty bonus=999*999 on=attack", "99"),
        ("/effect me mighty bonus=1d4+1000 on=attack", "up to 99"),
    ],
)
def test_a_bonus_is_checked_as_it_is_worked_out(table, line, cause):
    table.play("alice", "/action add ward level=1 bonus=2 on=ac higher=1d4")
    assert cause in table.alice(line).text
    assert table.row("alice")["effects"] == []


def test_a_bonus_that_is_a_sum_becomes_a_whole_number(table):
    heard = table.play("alice", "/effect me warded bonus=5/2 on=ac")
    assert heard == ["alice: warded (+2 on ac)."]
