"""What a sheet and the log say of an animal and its rider: ratings, prices and barding."""

from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.shadowrun.character import own_pace, rating, worn
from app.rules.shadowrun.field import field_for
from app.rules.shadowrun.hooks import Derived
from app.rules.shadowrun.modules.horses import animals
from app.rules.shadowrun.modules.horses.animals import modifier, mount_of, nature, partner
from app.rules.shadowrun.order import change, say
from app.rules.shadowrun.state import Fight, Umpire, Unit

# HO-17
CUSTOM_BARDING = 5
DELIVERY = "two weeks' wait, and 23.95¥ to ship (47.90¥ west of Dodge City)"


def prices(game: Fight, animal: Unit) -> list[Derived]:
    """Any clothing that an animal wears is custom barding."""
    lines = []
    if price := nature(animal).price:
        lines.append(Derived("Price (¥)", (modifier(price[0], f"at least, and up to {price[1]:,}¥", "HO-17"),)))
    for piece in (each for each in worn(game, animal) if each.price and not each.barding):
        working = f"{CUSTOM_BARDING} × {piece.price:,}¥ for the {piece.name}, with {DELIVERY}"
        lines.append(Derived("Custom barding (¥)", (modifier(CUSTOM_BARDING * piece.price, working, "HO-17"),)))
    return lines


def sheet(lines: tuple[Derived, ...], game: Fight, unit: Unit) -> tuple[Derived, ...]:
    if unit.profile.animal:
        return (*lines, animals.difficulty(game, unit), animals.spiritedness(game, unit), *prices(game, unit))
    if (mount := mount_of(game, unit)) and animals.is_novice(game, unit):
        penalty = modifier(animals.spiritedness(game, mount).value, "Spiritedness, on every target number", "HO-11")
        return (*lines, Derived("Untrained rider", (penalty,)))
    return lines


def _present(umpire: Umpire, game: Fight, animal: Unit) -> None:
    going, hard, spirit = own_pace(game, animal), animals.difficulty(game, animal), animals.spiritedness(game, animal)
    figures = f"speed {going.walk}/{going.run}, Body {rating(game, animal, 'body')} and Spiritedness {spirit.value}"
    rules = ("HO-1", "HO-2", "HO-3", "HO-4", "SR-ANI-3", "SR-TPL-4")
    say(umpire, animal, f"has Difficulty {hard.value}, {figures}", *rules)
    for piece in worn(game, animal):
        name = piece.name if piece.barding else f"custom barding, made like the {piece.name}"
        cost = f", at {CUSTOM_BARDING * piece.price:,}¥" * bool(piece.price and not piece.barding)
        say(umpire, animal, f"wears {name} ({piece.ballistic}/{piece.impact}){cost}", "HO-17")


@stored("horses.saddle_up")
class SaddleUp(Step, frozen=True):
    """Those units, or else all."""

    units: tuple[str, ...] = ()

    def run(self, umpire: Umpire) -> None:
        game = umpire.peek()
        units = [game.units[key] for key in self.units or game.units]
        for animal in (unit for unit in units if unit.profile.animal):
            _present(umpire, game, animal)
        umpire.then(*(TakeSeat(unit.id) for unit in units if mount_of(game, unit)))


@stored("horses.take_seat")
class TakeSeat(Step, frozen=True):
    """An animal gives up its own actions to a trained rider at once."""

    unit: str

    def run(self, umpire: Umpire) -> None:
        game = field_for(umpire, self.unit).game
        unit = game.units[self.unit]
        if (mount := mount_of(game, unit)) is None:
            return
        if not unit.passenger:
            change(umpire, mount.id, bidden=None)
        if partner(game, unit):
            change(umpire, mount.id, next_phase=0, holding=False)
            pool = animals.riding_pool(game, unit, mount).value
            did = f"rides {mount.name} as a trained rider, with a Riding Pool of {pool}"
            say(umpire, unit, did, "HO-5", "HO-6", *["HO-24"] * bool(unit.profile.steed))
        elif animals.is_novice(game, unit):
            spirit = animals.spiritedness(game, mount).value
            say(umpire, unit, f"sits on {mount.name} untrained, at +{spirit} to every test", "HO-5", "HO-9", "HO-11")
