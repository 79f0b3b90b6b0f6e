"""Hidden units, spotting and snipers (SG-HID, SG-SNP)."""

import pytest

from app.engine.errors import Refusal
from app.engine.views import view
from tests.support.stargrunt import area, squad

BUSHES = [area("bushes", 5, 28, 25, 32), area("bushes", 40, 28, 50, 32)]
DUMMY = {"id": "dummy", "name": "Dummy", "role": "dummy", "at": [45, 30]}


def sniper(**fields):
    rifle = {"role": "individual", "traits": ["sniper"], "figures": [{"arms": ["sniper-rifle"]}], "quality": "veteran"}
    return squad("sniper", 15, 30) | rifle | fields


def decoy(number, x):
    return DUMMY | {"id": f"decoy-{number}", "at": [x, 30], "decoy_for": "sniper"}


@pytest.fixture
def ambush(battle):
    """Marker A hides a squad 10 inches from blue, in soft cover; marker B is a dummy."""
    return lambda **more: battle(
        [squad("scouts", 10, 20)], [squad("lurkers", 10, 30, hidden=True), DUMMY], BUSHES, **more
    )


@pytest.fixture
def nest(battle):
    """The sniper is under marker B, between his dummies, and acts first."""
    red = [sniper(hidden=True), decoy(1, 11), decoy(2, 19)]
    return battle([squad("scouts", 15, 10)], red, BUSHES, first="red")


def seen(table, side="blue"):
    return {key for key, unit in view(table.game, side).units.items() if unit.status == "on_table"}


def test_sg_hid_1_the_enemy_sees_only_face_down_markers(ambush):
    table = ambush()
    assert seen(table) == {"scouts", "marker-a", "marker-b"}
    assert seen(table, "red") == {"scouts", "marker-a", "marker-b", "lurkers", "dummy"}
    assert "SG-HID-1" in table.log().rules


def test_sg_hid_2_acting_reveals_a_unit(ambush):
    table = ambush(first="red")
    entries = table.act("red", "go_in_position", dice=[8], unit="lurkers")
    assert "SG-HID-2" in entries.rules
    assert seen(table) == {"scouts", "lurkers", "marker-b"}


def test_sg_hid_2_a_marker_in_the_open_is_revealed_on_sight(battle):
    table = battle([squad("scouts", 10, 20)], [squad("lurkers", 10, 30), DUMMY | {"at": [60, 30]}])
    assert seen(table) == {"scouts", "lurkers"}
    assert "a dummy" in table.log().text


@pytest.mark.parametrize(
    ("dice", "visible", "turned_up"),
    [([4, 4, 4], False, None), ([4, 5, 4], False, "Lurkers"), ([4, 5, 5], True, None)],
    ids=["failure", "minor", "major"],
)
def test_sg_hid_3_observing_a_real_unit(ambush, dice, visible, turned_up):
    table = ambush()
    entries = table.act("blue", "observe", dice=dice, unit="scouts", target="marker-a")
    # A d4, one rung up for soft cover and none for under 12 inches; then quality and basic sensors.
    assert [roll["sides"] for roll in entries.rolls] == [6, 8, 6]
    assert "SG-HID-3" in entries.rules
    assert ("lurkers" in seen(table), table.unit("marker-a").turned_up) == (visible, turned_up)


@pytest.mark.parametrize(("dice", "stays"), [([4, 5, 4], True), ([4, 5, 5], False)])
def test_sg_hid_3_only_a_major_success_removes_a_dummy(ambush, dice, stays):
    table = ambush()
    entries = table.act("blue", "observe", dice=dice, unit="scouts", target="marker-b")
    # 36 inches away: three full bands and soft cover.
    assert entries.rolls[0]["sides"] == 12
    assert ("marker-b" in seen(table), table.unit("marker-b").turned_up) == (stays, None)


def test_sg_hid_4_a_major_success_turns_up_and_suppresses_without_casualties(ambush):
    table = ambush()
    entries = table.act("blue", "fire", dice=[1, 8, 8], unit="scouts", target="marker-a")
    assert "SG-HID-4" in entries.rules
    assert (len(table.unit("lurkers").suppression), len(table.unit("lurkers").fit)) == (1, 4)
    assert "lurkers" not in seen(table)
    assert table.unit("marker-a").turned_up == "Lurkers"


def test_sg_hid_4_a_minor_success_does_nothing(ambush):
    table = ambush()
    table.act("blue", "fire", dice=[4, 8, 1], unit="scouts", target="marker-a")
    assert (table.unit("lurkers").suppression, table.unit("marker-a").turned_up) == ((), None)


def test_sg_hid_5_any_later_success_places_a_turned_up_unit(ambush):
    table = ambush()
    table.act("blue", "observe", dice=[4, 5, 4], unit="scouts", target="marker-a")
    assert "SG-HID-5" in table.act("blue", "observe", dice=[4, 5, 4], unit="scouts", target="marker-a").rules
    assert "lurkers" in seen(table)


@pytest.mark.parametrize(("y", "revealed"), [(27.9, False), (28, True)])
def test_sg_hid_5_an_enemy_within_two_inches_reveals_a_marker(battle, y, revealed):
    table = battle([squad("scout", 45, 24, size=1)], [squad("lurkers", 10, 30), DUMMY], BUSHES)
    table.act("blue", "move", unit="scout", path=[[45, y]])
    assert ("marker-a" not in seen(table)) == revealed


def test_a_hidden_unit_is_refused_as_a_target_just_as_one_that_does_not_exist(ambush):
    table, details = ambush(), []
    for target in ("lurkers", "nobody"):
        with pytest.raises(Refusal) as refusal:
            table.act("blue", "fire", unit="scouts", target=target)
        details.append(refusal.value.detail.replace(target, "…"))
    assert details[0] == details[1]


def test_sg_snp_2_example_5_a_veteran_has_a_band_of_20_and_even_a_miss_suppresses(nest):
    entries = nest.act("red", "snipe", dice=[4, 2, 2, 8], unit="sniper", target="scouts")
    assert [roll["sides"] for roll in entries.rolls[:3]] == [4, 10, 10]
    assert {"SG-SNP-1", "SG-SNP-2"} <= entries.rules
    assert (len(nest.unit("scouts").suppression), len(nest.unit("scouts").fit)) == (1, 4)


def test_sg_snp_4_the_enemy_is_not_told_which_marker_fired(nest):
    nest.act("red", "snipe", dice=[4, 2, 2, 8], unit="sniper", target="scouts")
    shot = next(entry for entry in nest.log("blue") if "SG-SNP-4" in entry["rules"])
    assert (shot["rolls"], [mark["kind"] for mark in shot["marks"]]) == ([], ["spot"])
    assert seen(nest) == {"scouts", "marker-a", "marker-b", "marker-c"}


def test_sg_snp_2_a_major_success_hits_the_chosen_figure(nest):
    nest.act("red", "snipe", dice=[1, 5, 5, 10, 1, 8], unit="sniper", target="scouts", figure=2)
    assert [figure.condition for figure in nest.unit("scouts").figures] == ["fit", "dead", "fit", "fit"]


def test_sg_snp_2_a_minor_success_hits_at_random_and_a_one_reveals_him(nest):
    nest.act("red", "snipe", dice=[2, 1, 5, 3, 4, 3, 8], unit="sniper", target="scouts", figure=2)
    assert [figure.condition for figure in nest.unit("scouts").figures] == ["fit", "fit", "wounded", "fit"]
    assert seen(nest) == {"scouts", "sniper"}


@pytest.mark.parametrize(("roll", "hidden"), [(3, True), (2, False)])
def test_sg_snp_3_swapping_with_a_dummy_must_beat_leadership(nest, roll, hidden):
    assert "SG-SNP-3" in nest.act("red", "change_position", dice=[roll], unit="sniper", to="decoy-2").rules
    assert nest.unit("sniper").centre == (19, 30)
    assert ("sniper" not in seen(nest)) == hidden


@pytest.mark.parametrize(("roll", "visible"), [(5, {"marker-a", "marker-b", "marker-c"}), (4, {"sniper"})])
def test_sg_snp_3_hiding_again_must_beat_leadership_plus_two(battle, roll, visible):
    table = battle([squad("scouts", 15, 10)], [sniper()], BUSHES, first="red")
    table.act("red", "hide", dice=[roll], unit="sniper", place=1)
    assert seen(table) == {"scouts", *visible}


@pytest.fixture
def chain(battle):
    """A company commander and a squad in the open, and between them in the chain a hidden platoon commander."""
    red = [
        squad("company", 30, 40, level="company"),
        squad("platoon", 15, 30, level="platoon", commander="company", hidden=True),
        squad("rifles", 30, 22, commander="platoon"),
    ]
    return battle([squad("scouts", 60, 4)], red, BUSHES, first="red")


def test_sg_act_8_a_transfer_past_a_hidden_commander_bypasses_him_and_leaves_him_hidden(chain):
    entries = chain.act("red", "transfer", [3], unit="company", to="rifles")
    assert [roll["sides"] for roll in entries.rolls] == [6]
    chain.act("red", "move", unit="rifles", path=[[30, 24]])
    assert chain.unit("rifles").centre == pytest.approx((30, 24), abs=0.05)
    assert "platoon" not in seen(chain)
    assert "Platoon" not in chain.log("blue").text


@pytest.mark.parametrize(("score", "acting"), [(2, "company"), (3, "platoon")])
def test_sg_hid_2_calling_a_hidden_commander_reveals_him_even_if_the_call_fails(chain, score, acting):
    assert "SG-HID-2" in chain.act("red", "transfer", [score], unit="company", to="platoon").rules
    assert ("platoon" in seen(chain), chain.game.progress.active[-1].unit) == (True, acting)


def test_sg_act_7_a_commander_who_was_hidden_passes_a_transfer_down(chain):
    chain.act("red", "transfer", [3], unit="company", to="platoon")
    chain.act("red", "transfer", [3], unit="platoon", to="rifles")
    assert [each.unit for each in chain.game.progress.active] == ["company", "platoon", "rifles"]
    assert not chain.unit("platoon").activated


def test_sg_snp_4_a_hidden_sniper_observes_without_showing_where_he_is(battle):
    blue = [squad("lurkers", 45, 30, hidden=True), squad("scouts", 15, 10)]
    table = battle(blue, [sniper(hidden=True), decoy(1, 11), decoy(2, 19)], BUSHES, first="red")
    table.act("red", "observe", dice=[1, 5, 5], unit="sniper", target="marker-d")
    look = next(entry for entry in table.log("blue") if "SG-HID-3" in entry["rules"])
    assert (look["rolls"], [mark["kind"] for mark in look["marks"]]) == ([], ["spot"])
    assert ("lurkers" in seen(table, "red"), "sniper" in seen(table)) == (True, False)


def test_sg_hid_2_a_hidden_squad_that_observes_is_revealed(battle):
    table = battle([squad("scouts", 45, 30, hidden=True)], [squad("lurkers", 10, 30, hidden=True)], BUSHES)
    table.act("blue", "observe", dice=[4, 1, 1], unit="scouts", target="marker-a")
    assert "scouts" in seen(table, "red")


def test_sg_snp_4_a_sniper_who_is_turned_up_can_recover_and_slip_away(nest):
    nest.act("red", "change_position", dice=[9], unit="sniper")
    nest.act("red", "end_activation")
    nest.act("blue", "fire", dice=[1, 8, 8], unit="scouts", target="marker-b")
    nest.act("blue", "end_activation", dice=[1, 12])
    nest.choose("red", "red")
    assert (nest.unit("marker-b").turned_up, len(nest.unit("marker-b").suppression)) == ("Sniper", 1)
    nest.act("red", "remove_suppression", dice=[3], unit="sniper")
    nest.act("red", "change_position", dice=[3], unit="sniper", to="decoy-1")
    assert (nest.unit("marker-b").turned_up, nest.unit("marker-b").suppression) == (None, ())
    assert seen(nest) == {"scouts", "marker-a", "marker-b", "marker-c"}
