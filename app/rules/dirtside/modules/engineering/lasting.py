"""A weakened bridge from one battle to the next (EN-11)."""

from math import ceil

from app.engine.orders import spot
from app.engine.state import REFEREE
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.dirtside.field import field_of
from app.rules.dirtside.modules.engineering.charges import is_permanent
from app.rules.dirtside.modules.engineering.markers import BEARS, TIMER, number_on
from app.rules.dirtside.modules.engineering.weakening import (
    MINUTES_A_TURN,
    keep_secret,
    mark_weakened,
    vehicles_left,
    weakened,
)
from app.rules.dirtside.state import Battle, Umpire, Weakness
from app.rules.dirtside.works import sites
from app.rules.dirtside.works.loads import class_of


@stored("engineering.still_weak")
class StillWeak(Step, frozen=True):
    """Whoever fired the charges may not be in this battle, so only the referee is told (EN-12)."""

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        bridges = sites.sites_of(field, is_permanent)
        for each in (each for each in field.setup.weaknesses if each.site in bridges):
            bridge, name = bridges[each.site], sites.name_of(field, bridges[each.site])
            mark_weakened(umpire, each.site, bridge)
            text = f"{name[0].upper()}{name[1:]} was still weakened by an earlier demolition."
            umpire.log(text, "EN-10", "EN-11", "EN-12", marks=spot(sites.middle(bridge)))
            due = each.minutes and max(field.progress.turn, ceil(each.minutes / MINUTES_A_TURN))
            keep_secret(umpire, each.site, REFEREE, each.bears, each.vehicles, due)


def weaknesses(_: tuple[Weakness, ...], game: Battle, __: None) -> tuple[Weakness, ...]:
    def left(key: str, sound: int) -> Weakness:
        bears, due = number_on(game, BEARS, key), number_on(game, TIMER, key)
        minutes = None if due is None else max(1, (due - game.progress.turn) * MINUTES_A_TURN)
        return Weakness(
            site=key, bears=sound if bears is None else bears, vehicles=vehicles_left(game, key), minutes=minutes
        )

    return tuple(left(key, class_of(bridge)) for key, bridge in weakened(field_of(game)).items())
