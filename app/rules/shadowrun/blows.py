"""An exchange in melee: each side's test, the blow of the winner, and the odds."""

from collections import defaultdict
from dataclasses import dataclass
from dataclasses import replace as altered

from msgspec.structs import replace

from app.engine.dice import Modifier
from app.rules.shadowrun import hooks, house, pools
from app.rules.shadowrun.character import armour, rating, worn
from app.rules.shadowrun.chase.bodywork import against_vehicle
from app.rules.shadowrun.damage import level_of, mixed, staged, wound_odds
from app.rules.shadowrun.dice import Test
from app.rules.shadowrun.field import Footing
from app.rules.shadowrun.hooks import Blow, Striking, Testing, TestKind
from app.rules.shadowrun.shots import earlier_targets
from app.rules.shadowrun.situations import changed, changes, cited, those_true
from app.rules.shadowrun.skills import make_test, weapon_ability
from app.rules.shadowrun.state import Arm, Fight, Hit, Unit
from app.rules.shadowrun.vision import visibility
from app.rules.shadowrun.wounds import DEADLY

UNARMED = "unarmed"


def melee_arms(game: Fight, unit: Unit) -> list[Arm]:
    """What it has ready, then its bare hands (SR-MEL-5)."""
    ready = [arm for arm in unit.arms if arm.ready and game.setup.weapons[arm.weapon].kind == "melee"]
    return [*ready, Arm(id=UNARMED, weapon=unit.profile.unarmed, ready=True)]


def reach(game: Fight, unit: Unit, arm: Arm) -> int:
    return game.setup.weapons[arm.weapon].reach + (unit.profile.race == "troll")


def guard(game: Fight, unit: Unit) -> Arm:
    """What it defends and intercepts with: the one that gives it most dice and reach."""

    def worth(arm: Arm) -> tuple[bool, int]:
        able = weapon_ability(game, unit, arm)
        return not able.modifiers, able.dice + 2 * reach(game, unit, arm)

    arms = melee_arms(game, unit)
    return max(arms, key=worth) if arms[1:] else arms[0]


def can_react(unit: Unit, attacker: Unit) -> bool:
    return unit.fighting and not unit.surprised and attacker.id not in unit.barred


@dataclass(frozen=True, kw_only=True)
class Exchange:
    game: Fight
    attacker: Unit
    defender: Unit
    arm: Arm
    footing: Footing
    pool: int = 0
    called: bool = False
    interception: bool = False

    def striking(self, attacking: bool) -> tuple[Striking, Arm]:
        sides = [(self.attacker, self.arm), (self.defender, guard(self.game, self.defender))]
        (unit, arm), (other, other_arm) = sides if attacking else sides[::-1]
        reaches = reach(self.game, unit, arm), reach(self.game, other, other_arm)
        return Striking(unit, other, self.game.setup.weapons[arm.weapon], *reaches, attacking, self.footing), arm

    def circumstances(self, attacking: bool) -> tuple[str, ...]:
        if not self.game.setup.house_rules:
            return ()
        return those_true(
            attacking=attacking,
            defending=not attacking,
            intercepting=attacking and self.interception,
            called=attacking and self.called,
            higher=self.footing.height == (1 if attacking else -1),
        )

    def test(self, attacking: bool, pool: int) -> Test:
        """SR-MEL-2. An interception counts only reach and wounds (SR-MOVE-3)."""
        game, (side, arm), sign = self.game, self.striking(attacking), 1 if attacking else -1
        unit, able = side.unit, weapon_ability(game, side.unit, arm)
        if not attacking and not can_react(unit, self.attacker):
            return Test(able.label, 0, 4, rules=("SR-MEL-5",))
        situation = [Modifier(side.other_reach - side.reach, "reach", "SR-MEL-2")]
        if not self.interception:
            outnumbered = sign * max(-4, min(4, self.footing.foes - self.footing.friends))
            situation += [
                Modifier(outnumbered, "friends in the fight", "SR-MEL-2"),
                Modifier(-(sign * self.footing.height > 0 or side.other.cornered), "superior position", "SR-MEL-2"),
                Modifier(-2 * side.other.prone, "opponent prone", "SR-MEL-2"),
                visibility(game, unit, self.footing.visibility, melee=True),
            ]
        if attacking and not self.interception:
            situation += [
                Modifier(2 * earlier_targets(game, unit, side.other), "a further target", "SR-MEL-2"),
                Modifier(4 * self.called, "called shot", "SR-MEL-2"),
                *(Modifier(piece.melee, piece.name, "SR-GEAR-5") for piece in worn(game, unit)),
            ]
        kind: TestKind = "defence" if not attacking else "interception" if self.interception else "melee"
        return make_test(
            game, Testing(unit, kind, side.other, self.circumstances(attacking)), able, 4, *situation, pool=pool
        )

    def blow(self, attacking: bool) -> Blow:
        side, _ = self.striking(attacking)
        power = side.weapon.power + (rating(self.game, side.unit, "strength") if side.weapon.strength else 0)
        level = min(DEADLY, level_of(side.weapon.level) + (self.called and attacking))
        blow = hooks.BLOW(Blow(max(1, power), level), self.game, side)
        by = changes(house.MELEE_POWER, self.game, side.unit, side.other, self.circumstances(attacking))
        if by and not blow.parries:
            return altered(blow, power=changed(blow.power, by), rules=(*blow.rules, *cited(by)))
        return blow

    def hit(self, attack: int, defence: int, full_defence: bool) -> Hit | None:
        """What comes of those successes (SR-MEL-1). A tie goes to the attacker."""
        attacking = attack >= defence
        blow, (side, _) = self.blow(attacking), self.striking(attacking)
        if not (attack or defence) or blow.parries or (full_defence and not attacking):
            return None
        impact = armour(self.game, side.other, "impact")
        hit = Hit(
            victim=side.other.id,
            by=side.unit.id,
            power=blow.power,
            level=min(DEADLY, blow.level),
            stun=side.weapon.stun,
            armour=impact.value // 2 if side.weapon.shock else impact.value,
            dodge=attack if full_defence else None,
            knockdown=rating(self.game, side.unit, "strength"),
            melee=True,
            shock=side.weapon.shock,
            rules=("SR-MEL-1", *blow.rules, *("SR-MEL-4",) * side.weapon.shock, *impact.house_rules),
        )
        if side.other.profile.vehicle:
            hit = against_vehicle(hit, side.other, hit.power, hit.level)
        return replace(hit, level=staged(hit.level, abs(attack - defence)))

    @property
    def defence_cap(self) -> int:
        able = weapon_ability(self.game, self.defender, guard(self.game, self.defender))
        return min(able.cap, pools.for_defence(self.defender, self.attacker.id))

    @property
    def standing_defence(self) -> int:
        return min(self.defence_cap, pools.standing_share(pools.left(self.defender)))

    def outcomes(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """The wound odds of the defender and of the attacker, if both defend as SR-POOL-5 says."""
        attack, defence = self.test(True, self.pool).odds, self.test(False, self.standing_defence).odds
        # Beyond "nobody scored", only the margin matters.
        margins: dict[int, float] = {}
        for a, p in enumerate(attack):
            for d, q in enumerate(defence):
                margins[a - d] = margins.get(a - d, 0) + p * q * bool(a or d)
        left = {
            self.defender.id: pools.for_defence(self.defender, self.attacker.id) - self.standing_defence,
            self.attacker.id: pools.left(self.attacker) - self.pool,
        }
        wounds: dict[str, list[tuple[float, tuple[float, ...]]]] = {key: [] for key in left}
        for attacking in (True, False):
            # Each side's narrowest win, which is staged up from there.
            if (hit := self.hit(1, 1 if attacking else 2, full_defence=False)) is None:
                continue
            levels: dict[int, float] = defaultdict(float)
            for margin, p in margins.items():
                levels[staged(hit.level, abs(margin))] += p * (attacking == (margin >= 0))
            pool = pools.standing_share(left[hit.victim])
            wounds[hit.victim] = [(p, wound_odds(self.game, replace(hit, level=n), pool)) for n, p in levels.items()]
        return mixed(wounds[self.defender.id]), mixed(wounds[self.attacker.id])
