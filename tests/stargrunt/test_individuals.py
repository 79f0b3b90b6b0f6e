"""Independent figures."""

import pytest

from app.rules.stargrunt.state import Confidence
from tests.support.portable import refused
from tests.support.staging import FAR, PINNED, alpha, armed, foe, loner, sizes, threat
from tests.support.stargrunt import area

RIFLES = [f"{n}:advanced-rifle" for n in (1, 2, 3, 4)]


def hero(x=12, y=10, **fields):
    return loner("hero", x, y, **fields)


def test_sg_ind_1_a_figure_has_two_actions_of_his_own(stage):
    table = stage([alpha(), hero()])
    table.move(18, 10, unit="hero")
    table.move(24, 10, unit="hero")
    assert (table.centre("hero"), table.unit("alpha").activated) == ((24, 10), False)


def test_sg_ind_1_and_4_sharing_a_squads_move_uses_up_his_activation(stage):
    table = stage([alpha(), hero()])
    assert [offer.label(table.field) for offer in table.offers("move") if offer.escorts] == ['Move 6.0", with Hero']
    assert {"SG-IND-1", "SG-IND-4"} <= table.move(10, 16, escorts=["hero"]).rules
    table.move(10, 22, escorts=["hero"])
    assert (table.centre("hero"), table.unit("hero").activated) == ((12, 22), True)


@pytest.mark.parametrize("figure", [hero(x=18), hero(state={"activated": True}), hero(state=PINNED)])
def test_sg_ind_1_only_a_figure_in_integrity_and_free_to_act_shares(stage, figure):
    with refused("SG-IND-1"):
        stage([alpha(), figure]).move(10, 16, escorts=["hero"])


def test_sg_ind_1_and_4_he_can_add_his_weapon_to_its_fire(stage):
    table = stage([alpha(), hero(figures=armed((1, "sniper-rifle")))], [foe()])
    entries = table.fire(4, 1, 1, 1, weapons=[*RIFLES, "hero:sniper-rifle"])
    assert (sizes(entries), table.unit("hero").activated) == ([4, 8, 8, 10], True)
    assert "SG-IND-4" in entries.rules


def test_sg_ind_1_while_attached_he_is_hit_like_any_member(stage):
    table = stage([alpha()], [foe(state={"was_suppressed": True}), hero(12, 18)])
    with refused("SG-IND-1"):
        table.fire(target="hero")
    entries = table.fire(1, 2, 2, 5, 10, 1, 8)
    assert (sizes(entries)[3], table.unit("hero").status, threat(entries)) == (6, "gone", 1)


def test_sg_ind_1_a_scenario_can_give_him_command(stage):
    table = stage([alpha(commander="hero"), hero(level="platoon")])
    assert "SG-ACT-7" in table.order("transfer", unit="hero", to="alpha").rules


def test_sg_ind_2_and_4_alone_he_is_a_rung_harder_to_hit_takes_every_hit_and_a_wound_puts_him_out(stage):
    table = stage([alpha()], [hero(10, 18), FAR], [area("bushes", 5, 15, 15, 22)])
    entries = table.fire(1, 8, 8, 1, 1, 2, 1, target="hero")
    assert (sizes(entries), table.unit("hero").status) == ([8, 8, 8, 10, 8, 10, 8], "gone")
    assert {"SG-IND-2", "SG-IND-4"} <= entries.rules


@pytest.mark.parametrize(("score", "markers"), [(4, (1, 0)), (2, (2, 0)), (1, (1, 1))])
def test_sg_ind_3_a_failed_confidence_test_gives_suppression_or_panic(stage, score, markers):
    table = stage([alpha()], [hero(10, 18)])
    assert ("SG-IND-3" in table.fire(3, 4, 1, score, target="hero").rules) == (score < 4)
    figure = table.unit("hero")
    assert (len(figure.suppression), figure.panic, figure.confidence) == (*markers, Confidence.CONFIDENT)


@pytest.mark.parametrize(("score", "after"), [(3, (0, "on_table", 1)), (2, (1, "on_table", 1)), (1, (1, "gone", 0))])
def test_sg_ind_3_his_panic_is_removed_like_suppression_but_a_1_puts_him_out(stage, score, after):
    table = stage([alpha(), hero(30, 10, state={"panic": 1})])
    assert not table.offers("move", unit="hero")
    assert "SG-IND-3" in table.order("remove_panic", score, unit="hero").rules
    assert (table.unit("hero").panic, table.unit("hero").status, table.actions_left) == after


@pytest.mark.parametrize(("other", "die"), [("dead", 6), ("wounded", 4)])
def test_sg_ind_4_a_squads_last_figure_is_a_lone_target_unless_he_has_casualties(stage, other, die):
    entries = stage([alpha()], [foe(y=17, size=2, conditions={1: other})]).fire(4, 1, 1)
    assert (sizes(entries)[0], "SG-IND-4" in entries.rules) == (die, die == 6)


def test_sg_ind_4_he_takes_no_panic_test(stage):
    assert not stage([hero(quality="untrained")], [foe()]).move(12, 12, unit="hero").rolls


def test_sg_ind_1_his_fall_to_a_sniper_is_a_casualty_of_the_squad_too(stage):
    sniper = loner("alpha", 10, 10, traits=["sniper"], figures=armed((1, "sniper-rifle")))
    table = stage([sniper], [foe(state={"was_suppressed": True}), hero(12, 18)])
    # A minor success, which falls on the fifth figure.
    entries = table.order("snipe", 3, 2, 5, 5, 10, 1, 8, target="foe")
    assert (table.unit("hero").status, threat(entries)) == ("gone", 1)


def test_sg_ind_3_in_a_panic_he_can_call_for_fire_as_if_suppressed(stage):
    table = stage([hero(state={"panic": 1})], batteries=[{"id": "guns", "name": "Guns", "side": "blue"}])
    assert "SG-ART-2" in table.order("request_fire", 6, unit="hero", battery="guns", at=[30, 30]).rules
