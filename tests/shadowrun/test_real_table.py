"""Shadowrun with no map: the same measurements and dice give the same fight."""

from random import Random

import pytest
from msgspec.structs import replace

from app.engine.questions import Pick, as_json
from app.engine.views import view
from app.rules.shadowrun import SYSTEM
from app.rules.shadowrun.action import Orders
from tests.support.chases import bike, car
from tests.support.horses import RIDER, novice, pair, ride
from tests.support.shadowrun import SCENARIOS, ace, area, foe, held, hits, person, refused
from tests.support.twins import Twins, fight_on_a_real_table

BY_HAND = {"by_hand": ("measures",)}
SEEDS = range(3)


def without_places(game):
    def bare(unit):
        arms = tuple(replace(arm, dropped_at=bool(arm.dropped_at)) for arm in unit.arms)
        bidden = unit.bidden and replace(unit.bidden, to=bool(unit.bidden.to))
        return replace(unit, at=None, heading=0, arms=arms, bidden=bidden, moved=round(unit.moved))

    return [bare(unit) for unit in game.units.values()], game.progress, game.markers, game.result


def in_one_corner(game):
    return replace(game, units={key: replace(unit, at=(1, 1), heading=7) for key, unit in game.units.items()})


class Both(Twins):
    def __init__(self, game, seed, scramble=in_one_corner):
        super().__init__(SYSTEM, game, without_places, scramble, seed)

    def order(self, kind, unit="ace", path=None, **fields):
        """Then every choice that follows gets its first answer."""
        side, fields = self.map.game.units[unit].side, fields | {"unit": unit}
        self.act(side, kind, on_table=fields, check=False, **fields | ({"path": path} if path else {}))
        while isinstance(asked := self.map.question, Pick):
            self.act(asked.side, "choose", choice=asked.choices[0].id, check=False)
        self.check()

    def told(self, words):
        return any(words in entry.text for entry in self.table.log)


def measured(table, *dice, side="blue", **values):
    return table.act(side, "measured", dice, values=values)


def asks(table, side="blue"):
    return {ask.name: ask for ask in table.question(side).asks}


def offers(table, unit="ace"):
    return list(SYSTEM.real_table.offers(table.game, table.question("blue"), unit))


@pytest.mark.parametrize("seed", SEEDS)
def test_fire_through_cover_and_smoke_with_an_enemy_at_the_elbow(stage, seed):
    features = [area("low-wall", 8, 23.5, 12, 24), area("steam", 8, 15, 12, 17)]
    both = Both(stage([ace()], [foe(y=25), person("thug", 11.5, 10)], features).game, seed)
    both.order("fire", target="foe", pool=2)
    both.order("fire", target="thug")
    assert both.told("Partial cover: Yes") and both.told("Light smoke")


def test_a_shot_load_catches_a_bystander(stage):
    gun = held("t-250", ammunition="flechette")
    game = stage([ace(arms=[gun])], [foe(y=20), person("thug", 10.4, 16, threat=0)]).game
    both = Both(game, 1)
    both.order("fire", target="foe", pool=4)
    assert both.told("Thug resisted")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_melee_with_friends_and_a_wall_behind(stage, seed):
    blue = [ace(arms=[held("sword")]), person("pal", 10.8, 11)]
    both = Both(stage(blue, [foe(y=11, body=8)], [area("wall", 5, 11.4, 15, 12)]).game, seed)
    both.order("strike", target="foe", pool=2)
    assert both.told("friends within 1 m of either: 1")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_run_over_rubble_past_two_enemies(stage, seed):
    red = [foe(10.8, 18), person("thug", 9.2, 13, threat=0)]
    both = Both(stage([ace(body=9)], red, [area("rubble", 8, 11, 12, 12)]).game, seed)
    both.order("move", path=[[10, 21]], run=True)
    assert both.told("Ace ran 3.0 m") and both.told("Thug intercepted")
    assert both.table.game.units["ace"].at == (1, 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_lance_charge_head_on(stage, seed):
    oncoming = foe(y=42, state={"moved": 12, "heading": 180})
    both = Both(ride(stage, pair("unicorn", arms=[held("lance")]), [oncoming]).game, seed)
    both.order("move", path=[[10, 40]], run=True)
    both.order("strike", target="foe", pool=4)
    assert both.told("Head-on")


def test_a_rope_is_measured_after_its_holder_moves(stage):
    both = Both(
        ride(stage, pair(arms=[held("lariat")], skills=RIDER | {"lariat": 20}), [foe(y=13, quickness=1)]).game, 1
    )
    both.order("move", path=[[10, 11]])
    both.order("lasso", target="foe")
    assert both.told("was entangled")
    both.order("move", path=[[10, 10]])
    assert both.told("Measured from Ace to Foe") and not both.told("came loose")


def test_an_animal_does_as_its_untrained_rider_told_it(stage):
    both = Both(ride(stage, novice(), [foe(y=60)], dice=(6, 1, 1)).game, 1)
    both.order("command", to=[90, 10])
    while not both.told("Nag walked"):
        both.order("end_action", unit=both.map.question.unit)
    assert both.table.game.units["ace"].moved == both.map.game.units["nag"].moved > 0


@pytest.mark.parametrize("kind", ["drive", "smash"])
def test_driving_to_ram_or_into_a_wall(stage, kind):
    wall = [area("wall", 30, 0, 31, 30)] * (kind == "smash")
    both = Both(stage(car(10, y=10), bike(50.9, y=10), wall, dice=(6, 1)).game, 2)
    both.order(kind, path=[[50, 10]])
    if kind == "drive":
        both.order("ram", target="bike")
    assert both.told("rammed Bike" if kind == "drive" else "hit a wall at speed 40")


def test_a_search_finds_only_someone_in_sight(stage):
    red = [foe(), person("lurker", 20, 10, hidden=True), person("sneak", 10, 40, hidden=True)]
    both = Both(stage([ace(intelligence=20)], red, [area("wall", 0, 30, 20, 31)]).game, 1)
    both.order("search")
    assert both.told("Lurker was spotted") and not both.told("Sneak kept low")


def test_a_search_pauses_alike_when_nobody_is_hidden(stage):
    table = stage([ace()], [foe()], **BY_HAND)
    table.order("search", *hits(1, 4))
    assert table.question("red").seen_by == "red"


def test_an_ambush_is_declared_where_the_map_would_spring_it(stage):
    both = Both(stage([ace()], [foe(x=50), person("lurker", 10, 22, hidden=True, ambush=9)]).game, 1)
    both.act("blue", "move", unit="ace", path=[[10, 14]], on_table={"unit": "ace"}, check=False)
    assert "lurker" not in view(both.table.game, "blue").units
    assert "reveal:lurker" not in both.table.declarations("blue")
    both.declare("red", "reveal:lurker")
    both.check()


def test_a_declared_wound_can_end_the_fight(stage):
    played = Both(stage([ace()], [foe()]).game, 1).table
    played.declare("red", "stun-2:foe")
    played.declare("red", "stun-less:foe")
    assert played.game.units["foe"].stun == 2
    played.declare("red", "physical-4:foe")
    assert played.game.result.winner == "blue"


def test_a_chase_keeps_its_own_gaps_and_measures_nothing(library):
    both, rng = Both(library.lay_out("stolen-horse"), 4, scramble=lambda game: game), Random(4)
    for _ in range(40):
        if asked := both.map.question:
            action = as_json(SYSTEM.real_table.advise(view(both.map.game, asked.side), asked, rng))
            both.act(asked.side, action.pop("type"), **action)
    assert both.told("fired") and not both.told("Measured")
    assert both.table.game.units == both.map.game.units


def test_a_move_is_cut_to_its_allowance(stage):
    table = stage([ace()], [foe()], **BY_HAND)
    table.order("move")
    assert "Ace walked 4.0 m" in measured(table, metres=50).text
    refused("SR-MOVE-1", table.order, "move")


def test_fire_is_offered_once_with_its_pool_and_measured_by_band(stage):
    table = stage([ace()], [foe(y=99)], **BY_HAND)
    (fire,) = (each for each in offers(table) if each.title == "Fire")
    assert {ask.name: len(ask.answers) for ask in fire.asks} == {"pool": 5, "called": 2}
    table.fire()
    assert [metres for metres, _ in asks(table)["metres"].answers] == [5, 20, 40, 60]
    assert "could not reach" in measured(table, metres=61).text


def test_the_umpire_adds_a_cars_glass_to_what_is_measured(stage):
    table = stage([ace()], [foe(mount="car"), car(10, y=15)[1]], dice=(6, 1), **BY_HAND)
    table.fire()
    assert "against 8" in measured(table, *hits(0, 4), metres=5).text


def test_walking_fire_too_far_fires_nothing(stage):
    gunner = ace(arms=[held("uzi")], state={"arms": {"mode": "FA"}})
    table = stage([gunner], [foe(), person("thug", 30, 30)], weapons={"uzi": {"modes": ("FA",)}}, **BY_HAND)
    table.fire(rounds=3)
    measured(table, *hits(0, 4))
    rounds = table.unit("ace").arms[0].rounds
    table.fire(target="thug", rounds=3)
    assert "too few rounds" in measured(table, metres=5).text
    assert table.unit("ace").arms[0].rounds == rounds and isinstance(table.question("blue"), Orders)


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("hints", [False, True])
def test_every_scenario_is_fought_to_its_end(library, scenario, hints):
    game = library.lay_out(scenario)
    game = replace(game, setup=replace(game.setup, turns=1))
    played = fight_on_a_real_table(SYSTEM, game, 1, typed=scenario == "street-fight", hints=hints)
    unmoved = all(unit.at == game.units[key].at for key, unit in played.game.units.items() if not unit.mount)
    assert "SR-INIT-2" in played.rules and unmoved == (scenario != "stolen-horse")
