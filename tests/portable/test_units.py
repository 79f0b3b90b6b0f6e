"""The rosters (PW-UN)."""

import pytest

from app.engine.errors import Refusal
from tests.support.portable import laid_out, modifiers, outcomes, refused, scenario

# type: rule, SP, move, range, safe to the front, safe to the flank
ROSTER = {
    "pike": ("PW-UN-1", 4, 2, 0, 3, 5),
    "shot": ("PW-UN-1", 3, 2, 2, 4, 6),
    "clubmen": ("PW-UN-1", 4, 2, 0, 5, 6),
    "dragoons": ("PW-UN-1", 3, 3, 0, 6, 6),
    "dragoons-on-foot": ("PW-UN-1", 3, 2, 2, 5, 6),
    "horse": ("PW-UN-1", 3, 4, 0, 4, 5),
    "lobsters": ("PW-UN-1", 3, 3, 0, 3, 5),
    "culverin": ("PW-UN-1", 2, 1, 6, 5, 6),
    "saker": ("PW-UN-1", 2, 1, 4, 5, 6),
    "falconet": ("PW-UN-1", 2, 2, 3, 5, 6),
    "foot": ("PW-UN-3", 4, 2, 2, 4, 5),
    "commander": ("PW-UN-5", 1, 3, 0, 5, 6),
    "transport": ("PW-UN-5", 1, 2, 0, 6, 6),
    "infantry": ("PW-UN-6", 4, 2, 2, 3, 5),
    "cavalry": ("PW-UN-6", 3, 3, 2, 4, 5),
    "heavy-artillery": ("PW-UN-6", 2, 0, 12, 5, 6),
    "medium-artillery": ("PW-UN-6", 2, 0, 10, 5, 6),
    "field-artillery": ("PW-UN-6", 2, 0, 8, 5, 6),
    "mountain-artillery": ("PW-UN-6", 2, 0, 6, 5, 6),
    "rifles": ("PW-UN-7", 4, 2, 3, 3, 5),
    "warband": ("PW-UN-7", 4, 2, 0, 3, 5),
    "dismounted-cavalry": ("PW-UN-7", 2, 2, 2, 4, 6),
    "machine-gun": ("PW-UN-7", 2, 1, 3, 5, 6),
}
every_type = pytest.mark.parametrize("kind", ROSTER)


def test_the_roster_has_these_types_and_no_others(library):
    assert set(library.data["portable"].units) == set(ROSTER)


@every_type
def test_pw_un_1_pw_un_3_pw_un_5_pw_un_6_pw_un_7_strength_and_move(battle, kind):
    rule, sp, move, *_ = ROSTER[kind]
    table = battle(f"{kind} A1", "pike K12")
    assert table.unit("r1").sp == sp
    assert rule in table.log().rules
    assert {cell for cell in table.reach("r1") if cell[0] == "A"} == {f"A{row}" for row in range(2, move + 2)}
    with refused("PW-MV-1"):
        table.move("r1", f"A{move + 2}")


@every_type
def test_pw_un_1_pw_un_3_pw_un_5_pw_un_6_pw_un_7_range(battle, kind):
    reach = ROSTER[kind][3]
    table = battle(f"{kind} A1", f"pike A{max(reach, 1) + 1}, pike B{reach + 1}", size=14)
    if table.game.progress.phase == "artillery":
        with refused("PW-AR-1"):
            table.aim("red", r1="b2")
        assert outcomes(table.aim("red", [1], r1="b1")) == ["miss"]
        return
    with refused("PW-FI-1"):
        table.fire("r1", "b2" if reach else "b1")
    if reach:
        dice = 3 if kind == "machine-gun" else 1
        assert outcomes(table.fire("r1", "b1", [1] * dice)) == ["miss"] * dice


@every_type
def test_pw_un_1_pw_un_3_pw_un_8_safe_numbers(battle, kind):
    rule, sp, _, _, front, flank = ROSTER[kind]
    table = battle("pike D4, pike C5 E, pike D6 S", f"{kind} D5").hold_fire()
    ahead, beside = table.attack("r1", "b1", [6, front]), table.attack("r2", "b1", [6, flank])
    assert [(each.rolls[1]["check"]["needs"], outcomes(each)[1]) for each in (ahead, beside)] == [
        (front, "safe"),
        (flank, "safe"),
    ]
    assert rule in table.attack("r3", "b1", [6, flank - 1, 1]).rules
    assert table.unit("b1").sp == sp - 1


def test_pw_un_8_is_cited_only_for_types_whose_safe_numbers_it_gives(battle):
    assert "PW-UN-8" in battle("infantry D4", "pike D10").log().rules
    assert "PW-UN-8" not in battle("foot D4", "pike D10").log().rules


def test_pw_un_2_horse_starts_on_the_posts_3_sp(battle):
    table = battle("horse D4", "pike D10")
    assert table.unit("r1").sp == 3
    assert "PW-UN-2" in table.log().rules


def test_pw_un_4_dragoons_dismount_and_mount_as_a_whole_activation(battle):
    table = battle("dragoons D4", "pike F4")
    table.edit("r1", sp=2)
    assert "PW-UN-4" in table.order("remount", "r1", facing="E").rules
    assert (table.unit("r1").type, table.unit("r1").sp, table.unit("r1").facing) == ("dragoons-on-foot", 2, "E")
    with refused("PW-TS-3"):
        table.fire("r1", "b1")
    table.next_turn()
    table.order("remount", "r1")
    assert (table.unit("r1").type, table.unit("r1").sp) == ("dragoons", 2)


def test_pw_un_4_not_after_moving(battle):
    table = battle("dragoons D4", "pike D10")
    table.move("r1", "D5")
    with refused("PW-UN-4"):
        table.order("remount", "r1")


@pytest.mark.parametrize("kind", ["horse", "cavalry", "dismounted-cavalry"])
def test_pw_un_4_pw_un_7_nobody_else_mounts_or_dismounts(battle, kind):
    with refused("PW-UN-4"):
        battle(f"{kind} D4", "pike D10").order("remount", "r1")


def test_pw_un_9_a_unit_leaves_with_its_last_sp(battle):
    table = battle("shot D4, shot E5 W", "pike D5")
    table.edit("b1", sp=2)
    table.fire("r1", "b1", [6, 1])
    assert table.state("b1") == ("D5", 1)
    assert "PW-UN-9" in table.fire("r2", "b1", [6, 1])[-1]["rules"]
    assert table.state("b1") == (None, 0)


def test_pw_un_10_losses_stay_and_do_not_weaken_the_dice(battle):
    table = battle("shot D4", "shot D6")
    assert table.unit("b1").quality == "average"
    assert "PW-UN-10" in table.fire("r1", "b1", [6, 1]).rules
    table.end("red")
    assert modifiers(table.fire("b1", "r1", [1]).rolls[0]) == [("PW-FI-2", 1)]
    table.next_turn()
    assert table.unit("b1").sp == 2


def test_a_scenario_with_an_unknown_type_is_told_the_roster(library):
    with pytest.raises(Refusal, match=r"unknown type 'tank'\. Use pike"):
        laid_out(library, scenario("tank A1", "pike A7"))
