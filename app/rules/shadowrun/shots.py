"""One ranged attack: its target number, its damage and its odds."""

from dataclasses import dataclass
from dataclasses import replace as altered
from math import ceil

from msgspec.structs import replace

from app.engine.dice import Modifier
from app.rules.shadowrun import house, pools
from app.rules.shadowrun.character import armour, gear_of, rating
from app.rules.shadowrun.chase.bodywork import against_vehicle
from app.rules.shadowrun.chase.conveyances import target_speed
from app.rules.shadowrun.damage import level_of, mixed, pool_against, wound_odds
from app.rules.shadowrun.dice import Test
from app.rules.shadowrun.field import Sighting, field_of
from app.rules.shadowrun.hooks import Testing
from app.rules.shadowrun.kit import Ammunition, Weapon
from app.rules.shadowrun.situations import changed, changes, cited, forbidden, those_true
from app.rules.shadowrun.skills import make_test, weapon_ability
from app.rules.shadowrun.state import Arm, Fight, Hit, Unit
from app.rules.shadowrun.vision import HAZE, visibility
from app.rules.shadowrun.wounds import DEADLY

# SR-RNG-2
BANDS = ("short", "medium", "long", "extreme")
BAND_TARGETS = (4, 5, 6, 9)
LASER_RANGE = 50
# The armour that each kind of round meets.
_COUNTED = {
    "ballistic": ["ballistic"],
    "half": ["ballistic"],
    "impact": ["impact"],
    "flechette": ["ballistic", "impact"],
}
# What a thrown weapon has in place of ammunition.
_THROWN = Ammunition(name="thrown", armour="impact")


def ranges(game: Fight, unit: Unit, weapon: Weapon) -> tuple[float, ...]:
    scale = rating(game, unit, "strength") if weapon.kind == "thrown" else 1
    limits = tuple(scale * limit for limit in weapon.ranges or ())
    if by := range_changes(game, unit, weapon):
        return tuple(max(1, limit + sum(each.amount for each in by)) for limit in limits)
    return limits


def range_changes(game: Fight, unit: Unit, weapon: Weapon) -> tuple[Modifier, ...]:
    return () if weapon.kind == "special" else changes(house.RANGES, game, unit)


def smart_sight(game: Fight, unit: Unit, arm: Arm) -> str | None:
    sights = {gear.sight for gear in gear_of(game, unit)} if arm.smart else set()
    return next((each for each in ("smartlink", "goggles") if each in sights), None)


def earlier_targets(game: Fight, unit: Unit, target: Unit) -> int:
    """How many different targets it attacked before this one, in this action."""
    acting = game.progress.acting
    attacked = acting.targets if acting and acting.unit == unit.id else ()
    return list(dict.fromkeys((*attacked, target.id))).index(target.id)


@dataclass(frozen=True, kw_only=True)
class Shot:
    """A shot, a burst or a throw. `recoil` is what is left after compensation."""

    game: Fight
    unit: Unit
    target: Unit
    arm: Arm
    sighting: Sighting
    rounds: int = 1
    recoil: int = 0
    pool: int = 0
    called: bool = False
    paired: bool = False
    choke: int = 5

    @property
    def weapon(self) -> Weapon:
        return self.game.setup.weapons[self.arm.weapon]

    @property
    def load(self) -> Ammunition:
        return self.game.setup.ammunition[self.arm.ammunition] if self.weapon.kind == "gun" else _THROWN

    @property
    def band(self) -> int:
        """4 beyond extreme range."""
        return sum(self.sighting.metres > limit for limit in ranges(self.game, self.unit, self.weapon))

    @property
    def scatters(self) -> bool:
        return self.weapon.shotgun and self.load.armour == "flechette"

    def spread(self, metres: float) -> int:
        """SR-RNG-12."""
        return max(0, ceil(metres / self.choke) - 1) if self.scatters else 0

    def single_power(self, metres: float) -> int:
        strength = rating(self.game, self.unit, "strength") if self.weapon.strength else 0
        return strength + self.weapon.power + self.load.power - self.spread(metres)

    @property
    def barrier(self) -> int:
        """SR-RNG-14, as this ammunition finds it."""
        barrier = self.sighting.barrier
        return {"half": barrier // 2, "flechette": 2 * barrier}.get(self.load.armour, barrier)

    @property
    def aimed(self) -> int:
        aim = self.unit.aim
        return aim.times if aim and (aim.target, aim.arm) == (self.target.id, self.arm.id) else 0

    @property
    def circumstances(self) -> tuple[str, ...]:
        if not self.game.setup.house_rules:
            return ()
        thrown, cover = self.weapon.kind != "gun", self.sighting.cover
        return those_true(called=self.called, burst=self.rounds > 1, thrown=thrown, aimed=self.aimed, cover=cover)

    def check_house_rules(self) -> None:
        """A real table is measured only once the order is given."""
        if self.game.setup.house_rules:
            metres = self.sighting.metres if field_of(self.game).has_places else None
            if refusal := forbidden(house.MAY_SHOOT, self.game, self.unit, self.target, self.circumstances, metres):
                raise refusal

    def test(self) -> Test:
        game, unit, target, sighting = self.game, self.unit, self.target, self.sighting
        situation = [
            Modifier(BAND_TARGETS[self.band] - 4, f"{BANDS[self.band]} range", "SR-RNG-2"),
            *self._view(),
            self._target_movement(),
            self._aid(),
            Modifier(-self.aimed, "aim", "SR-ACT-3"),
            Modifier(self.recoil, "recoil", "SR-RNG-8"),
            Modifier(2 * earlier_targets(game, unit, target), "a further target", "SR-RNG-3"),
            Modifier(2 * sighting.hinderers, "enemies within 2 m", "SR-RNG-3"),
            Modifier(2 * self.paired, "a gun in each hand", "SR-RNG-5"),
            Modifier(4 * self.called, "called shot", "SR-RNG-3"),
            Modifier(-self.spread(sighting.metres), "spread of shot", "SR-RNG-12"),
        ]
        able = weapon_ability(game, unit, self.arm)
        if by := range_changes(game, unit, self.weapon):
            able = altered(able, rules=(*able.rules, *cited(by)))
        testing = Testing(unit, "ranged", target, self.circumstances, sighting.metres)
        return make_test(game, testing, able, 4, *situation, pool=self.pool)

    def _view(self) -> list[Modifier]:
        if not self.sighting.seen:
            return [Modifier(8, "target unseen", "SR-RNG-3")]
        cover = Modifier(4 * self.sighting.cover, "partial cover", "SR-RNG-3")
        return [cover, visibility(self.game, self.unit, self.sighting.visibility)]

    def _target_movement(self) -> Modifier:
        if by_speed := target_speed(self.game, self.unit, self.target):
            return by_speed
        if self.target.gait == "run" and self.target.conscious:
            return Modifier(2, "target running", "SR-RNG-3")
        still = not (self.target.moved and self.target.conscious) and not self.sighting.target_in_melee
        return Modifier(-still, "target stationary", "SR-RNG-3")

    def _aid(self) -> Modifier:
        """The best one (SR-RNG-6)."""
        zoom = max((gear.magnification for gear in gear_of(self.game, self.unit)), default=0) * self.sighting.seen
        aids = [Modifier(BAND_TARGETS[max(0, self.band - zoom)] - BAND_TARGETS[self.band], "magnification", "SR-RNG-6")]
        sight = smart_sight(self.game, self.unit, self.arm)
        if sight == "smartlink" and not self.paired:
            aids.append(Modifier(-1 if self.scatters else -2, "smartlink", "SR-RNG-3"))
        if not (self.paired or self.scatters):
            clear = self.sighting.metres <= LASER_RANGE and not set(self.sighting.visibility) & set(HAZE)
            aids.append(Modifier(-(sight == "goggles"), "smart goggles", "SR-RNG-3"))
            aids.append(Modifier(-(self.weapon.laser and clear and self.sighting.seen), "laser sight", "SR-RNG-3"))
        return min(aids, key=lambda aid: aid.amount)

    def hit(self, successes: int, victim: Unit | None = None, metres: float | None = None, ahead: int = 0) -> Hit:
        """On the target, or on another victim in the pattern of a shot load."""
        game, weapon, load, victim = self.game, self.weapon, self.load, victim or self.target
        layers = {kind: armour(game, victim, kind) for kind in ("ballistic", "impact")}
        ballistic, impact = (each.value for each in layers.values())
        worn = {
            "ballistic": ballistic,
            "half": ballistic // 2,
            "impact": impact,
            "flechette": max(ballistic, 2 * impact),
        }
        bare = not (ballistic or impact or any(gear.dermal for gear in gear_of(game, victim)))
        level = level_of(weapon.level) - weapon.flechette + (load.armour == "flechette" and bare)
        level += self.called and victim.id == self.target.id
        metres = self.sighting.metres if metres is None else metres
        by = changes(house.RANGED_POWER, game, self.unit, victim, self.circumstances, ceil(metres))
        single = changed(self.single_power(metres), by)
        power = single + self.rounds * (self.rounds > 1)
        applying = {
            "SR-RNG-1": True,
            "SR-RNG-7": self.rounds > 1,
            "SR-RNG-9": self.rounds == 2,
            "SR-RNG-11": weapon.kind == "gun" and load != Ammunition(name=load.name),
            "SR-RNG-12": self.scatters,
            "SR-RNG-13": weapon.flechette,
            "SR-RNG-14": self.barrier,
        }
        rules = tuple(rule for rule, applies in applying.items() if applies)
        if game.setup.house_rules:
            rules += (*(rule for kind in _COUNTED[load.armour] for rule in layers[kind].house_rules), *cited(by))
        hit = Hit(
            victim=victim.id,
            by=self.unit.id,
            power=power,
            level=max(1, min(DEADLY, level + self.rounds // 3)),
            stun=weapon.stun or load.stun,
            armour=worn[load.armour] + self.barrier,
            successes=successes,
            dodge=successes,
            extra_dice=ahead,
            knockdown=power if load.stun else power // 2,
            rules=rules,
        )
        return against_vehicle(hit, victim, single, level) if victim.profile.vehicle else hit

    def outcomes(self) -> tuple[float, ...]:
        hit = self.hit(0)
        pool = pools.standing_share(pool_against(self.game, hit))
        scored = list(enumerate(self.test().odds))[1:]
        return mixed([(p, wound_odds(self.game, replace(hit, successes=n, dodge=n), pool)) for n, p in scored])
