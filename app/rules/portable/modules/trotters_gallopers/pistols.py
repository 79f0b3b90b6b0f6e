"""TG-2 to TG-4: a charged trotter's shot."""

from typing import Annotated

from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.log import Mark
from app.engine.measures import Measure, asked
from app.engine.odds import chance
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.portable import house
from app.rules.portable.close_combat import in_contact
from app.rules.portable.field import Field, field_of
from app.rules.portable.hits import (
    BACK,
    Casualties,
    ask_retreat,
    fall_back,
    hit_check,
    measure_way_back,
    retreat_squares,
)
from app.rules.portable.hooks import Approach, Clash
from app.rules.portable.modules.trotters_gallopers.labels import MODULE_ID, TROTTER, label_of
from app.rules.portable.situations import Ground, forbidden, measure_ground, occasion
from app.rules.portable.state import Battle, Umpire, Unit


def _meets_pistols(game: Battle, clash: Clash) -> bool:
    return bool(clash.charge) and label_of(game, clash.defender) == TROTTER != label_of(game, clash.attacker)


def shoots(game: Battle, clash: Clash) -> bool:
    if not _meets_pistols(game, clash):
        return False
    to_front = field_of(game).faces(game.units[clash.defender], game.units[clash.attacker])
    return to_front or game.modules[MODULE_ID]["trotter_arc"] == "all"


def pistol_check(field: Field, trotter: Unit, charger: Unit, ground: Ground | None = None) -> Check:
    modifiers = house.FIRE.modifiers(field.game, occasion(field, trotter, charger, ground, ("charged",), distance=1))
    return Check(f"{trotter.name}, pistols", "TG-2", 6, "hit", "miss", modifiers)


def recoil_squares(field: Field, clash: Clash) -> list[str]:
    """TG-3: one square short on the charger's own path or, if that is taken, any ordinary retreat."""
    charger, short = field.game.units[clash.attacker], clash.charge[-2]
    if not field.setup.mapless and field.has_room(short, *field.party(charger)):
        return [short]
    return retreat_squares(field, charger, field.game.units[clash.defender].square)


def before_contact(steps: tuple[Step, ...], game: Battle, clash: Clash) -> tuple[Step, ...]:
    return (*steps, Pistols(clash)) if _meets_pistols(game, clash) else steps


def approach_odds(odds: Approach, game: Battle, clash: Clash) -> Approach:
    field, charger, trotter = field_of(game), game.units[clash.attacker], game.units[clash.defender]
    if not shoots(game, clash) or forbidden(house.MAY_FIRE, field, trotter, charger):
        return odds
    check = pistol_check(field, trotter, charger)
    hit = odds.contact * chance(check)
    repulsed = hit * chance(hit_check(field, charger)) if recoil_squares(field, clash) else 0.0
    destroyed = hit - repulsed if charger.sp == 1 else 0.0
    return replace(
        odds,
        contact=odds.contact - repulsed - destroyed,
        repulsed=odds.repulsed + repulsed,
        weakened=odds.weakened + hit - repulsed,
        checks=(*odds.checks, check),
    )


@stored("trotters-gallopers.struck")
class Struck(Measure, frozen=True):
    in_front: Annotated[bool, asked("The charge comes", {True: "From the front", False: "On a flank or the rear"})] = (
        True
    )


@stored("trotters-gallopers.pistols")
class Pistols(Step, frozen=True):
    clash: Clash

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        if (pair := in_contact(field, self.clash)) is None:
            return
        charger, trotter = pair
        if refusal := forbidden(house.MAY_FIRE, field, trotter, charger):
            umpire.log(f"{trotter.name} was not allowed to fire pistols.", "TG-2", str(refusal.rule), side=trotter.side)
            return
        if umpire.game.modules[MODULE_ID]["trotter_arc"] == "front":
            about = f"where {charger.name} strikes {trotter.name}"
            if not umpire.measure(
                charger.side, about, Struck, lambda: Struck(shoots(umpire.game, self.clash))
            ).in_front:
                return
        marks = [Mark("fire", (trotter.square, charger.square))]
        ground = measure_ground(umpire, [house.FIRE, house.RESOLVING_HITS], trotter, charger)
        if not umpire.test(trotter.side, pistol_check(field, trotter, charger, ground)):
            text = f"{trotter.name} fired pistols and missed, and the charge went home."
            umpire.log(text, "TG-2", "TG-4", side=trotter.side, marks=marks)
            return
        umpire.log(f"{trotter.name} fired pistols and hit {charger.name}.", side=trotter.side, marks=marks)
        if umpire.test(charger.side, hit_check(field, charger, ground and ground.mirrored())):
            umpire.log(f"{charger.name} faltered in the charge.", "TG-3", side=charger.side)
            umpire.then(Recoil(self.clash))
        else:
            umpire.log(f"{charger.name} pressed on through the fire.", "TG-4", side=charger.side)
            umpire.then(Casualties(charger.id, trotter.square))


@stored("trotters-gallopers.recoil")
class Recoil(Step, frozen=True):
    clash: Clash

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        if (pair := in_contact(field, self.clash)) is None:
            return
        charger, trotter = pair
        squares = measure_way_back(umpire, charger, recoil_squares(field, self.clash))
        if not squares:
            umpire.log(f"{charger.name} had no way back, and rode on into contact.", "TG-3", side=charger.side)
            umpire.then(Casualties(charger.id, trotter.square))
            return
        cell = ask_retreat(umpire, charger, squares, f"{charger.name} must fall back: pick where to.", may_stand=False)
        text = f"{charger.name} pulled up at {cell}, short of contact."
        fall_back(umpire, charger, cell, text, "TG-3", *["PW-RH-3"] * (cell not in (BACK, self.clash.charge[-2])))
