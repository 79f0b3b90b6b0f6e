"""When the module's steps run, and what it does to the table on being switched on or off."""

from msgspec.structs import replace

from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.dirtside.deployment import DeploySides
from app.rules.dirtside.field import field_for, field_of
from app.rules.dirtside.hidden import reveal
from app.rules.dirtside.hooks import Steps, Walked
from app.rules.dirtside.modules.underwater.air import UseAir
from app.rules.dirtside.modules.underwater.creatures import creatures_of, release, send_off
from app.rules.dirtside.modules.underwater.depth import take_soundings
from app.rules.dirtside.modules.underwater.depth_charges import WAKE, wake_of
from app.rules.dirtside.modules.underwater.detection import Listen
from app.rules.dirtside.modules.underwater.sea import Sea, depth_marker, sea_of
from app.rules.dirtside.modules.underwater.silence import given_away
from app.rules.dirtside.modules.underwater.wildlife import FOULED, Wildlife
from app.rules.dirtside.order import UnitOrder
from app.rules.dirtside.state import NEUTRAL, Battle, Element, Umpire, Unit


def _as_suggested(umpire: Umpire, elements: list[Element]) -> Sea:
    """On a real table, elements begin in the water if the scenario puts them there. A player can correct that."""
    game = field_for(umpire).game
    if not game.setup.mapless:
        return sea_of(game)
    sea = sea_of(replace(game, setup=replace(game.setup, by_hand=())))
    umpire.place(*(depth_marker(depth, each.id) for each in elements if (depth := sea.depth(each))))
    return sea


@stored("underwater.flood")
class Flood(Step, frozen=True):
    """Puts elements at the depths that their traits name, and the scenario's wildlife in the water."""

    def run(self, umpire: Umpire) -> None:
        if not sea_of(umpire.game).exists:
            return
        sea = _as_suggested(umpire, field_for(umpire).on_table)
        named = ((depth, each) for each in sea.field.on_table for depth in sea.depths(each) if depth in each.traits)
        umpire.place(*(depth_marker(depth, each.id) for depth, each in named))
        take_soundings(umpire)
        umpire.log(f"The water was {sea.water}.", "UW-1", "UW-5")
        if sea.option("wildlife") != "off" and not any(unit.side == NEUTRAL for unit in sea.field.units.values()):
            for each in sea.game.setup.neutrals:
                if "creature" in sea.game.setup.designs[each.design].traits and sea.covers(each.at):
                    release(umpire, each.design, each.at, "was in the water")


@stored("underwater.submerge")
class Submerge(Step, frozen=True):
    """Puts reinforcements at the depths that their traits name."""

    pieces: tuple[str, ...]

    def run(self, umpire: Umpire) -> None:
        if (sea := sea_of(field_for(umpire).game)).exists:
            new = [each for each in sea.field.on_table if each.id in self.pieces]
            _as_suggested(umpire, new)
            umpire.place(*(depth_marker(at, each.id) for each in new for at in sea.depths(each) if at in each.traits))
            take_soundings(umpire)


@stored("underwater.drain")
class Drain(Step, frozen=True):
    """The wildlife leaves, and nothing stays hidden without a marker."""

    def run(self, umpire: Umpire) -> None:
        for creature in creatures_of(field_of(umpire.game)):
            send_off(umpire, creature, "left the battle")
        if not umpire.game.progress.unseen:
            return
        field = field_for(umpire)
        frames = (frame.step for frame in umpire.whole.flow.stack if frame.step.name == DeploySides.stored_as)
        undeployed = {side for step in frames for side in step.args["sides"]}
        hidden = [each for each in field.on_table if each.seen_by != PUBLIC and not field.units[each.unit].under]
        for side in (each.id for each in field.setup.sides if each.id not in undeployed):
            reveal(umpire, [each.id for each in hidden if each.side == side], "with no sea to hide in", "DS-HID-1")
        umpire.advance(unseen=False)


@stored("underwater.clear_hulls")
class ClearHulls(Step, frozen=True):
    """A unit's wakes and fouling end with its activation."""

    unit: str

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        own = {each.id for each in field.roster(field.units[self.unit])}
        spent = (each for each in umpire.whole.markers.values() if each.kind in (WAKE, FOULED) and each.unit in own)
        umpire.lift(*(each.id for each in spent))


def after_deployment(steps: Steps, game: Battle, _: None) -> Steps:
    return (*steps, Listen()) if sea_of(game).exists else steps


def after_walk(steps: Steps, game: Battle, walked: Walked) -> Steps:
    sea = sea_of(game)
    return (*steps, *wake_of(sea, walked), Listen(walked.element.id, walked.path)) if sea.exists else steps


def after_order(steps: Steps, game: Battle, order: UnitOrder) -> Steps:
    sea = sea_of(game)
    return (*steps, *given_away(sea, order), Listen()) if sea.exists else steps


def after_activation(steps: Steps, game: Battle, unit: Unit) -> Steps:
    return (*steps, ClearHulls(unit.id)) if sea_of(game).exists else steps


def end_of_turn(steps: Steps, game: Battle, _: None) -> Steps:
    return (*steps, UseAir(), Wildlife(), Listen()) if sea_of(game).exists else steps
