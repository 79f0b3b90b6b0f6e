"""What the referee calls for when the rules here stop: any test, any damage, and the passing of time (SR-REF-1)."""

from collections.abc import Iterable, Mapping

from app.engine.calls import Call
from app.engine.errors import Refusal
from app.engine.options import Option, choices
from app.engine.state import PUBLIC, REFEREE
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.shadowrun.arenas import ARENAS
from app.rules.shadowrun.character import armour
from app.rules.shadowrun.chase import crashes
from app.rules.shadowrun.damage import Resist, code, level_of
from app.rules.shadowrun.dice import Test, roll_test
from app.rules.shadowrun.hooks import Derived, Testing
from app.rules.shadowrun.order import change, say
from app.rules.shadowrun.skills import RATINGS, Ability, ability, make_test
from app.rules.shadowrun.state import Fight, Hit, Umpire, Wound
from app.rules.shadowrun.wounds import LEVELS, TakeWound

NONE = "none"
# SR-TEST-6
_SCALE = {2: "simple", 3: "routine", 4: "average", 5: "challenging", 6: "difficult", 7: "difficult", 8: "strenuous"}


def _field(key: str, name: str, labels: Mapping[str, str]) -> Option:
    return Option(id=key, name=name, choices=choices(labels))


def _numbers(key: str, name: str, usual: int, values: Iterable[int]) -> Option:
    return _field(key, name, {str(n): str(n) for n in (usual, *values)})


def _names(view: Fight) -> dict[str, str]:
    return {unit.id: unit.name for unit in view.units.values()}


def _test_fields(view: Fight) -> tuple[Option, ...]:
    ratings = {name: name.title() for name in RATINGS} | {key: each.name for key, each in view.setup.skills.items()}
    scale = {str(n): f"{n}: {_SCALE.get(n, 'extreme' if n == 9 else 'nearly impossible')}" for n in (4, *range(2, 41))}
    return (
        _field("unit", "Character", _names(view)),
        _field("rating", "Rolls", ratings | {NONE: "Only the extra dice"}),
        _numbers("dice", "Extra dice", 0, range(41)),
        _field("target", "Target number", scale),
        _field("modifiers", "Wounds and movement", {"yes": "count", "no": "do not count"}),
        _field("opponent", "Opposed by", {NONE: "Nobody"} | _names(view)),
        _field("opposing", "The opponent rolls", {"same": "The same"} | ratings),
        _field("seen_by", "Seen by", {PUBLIC: "Everyone", REFEREE: "The referee alone"}),
    )


def _describe_test(view: Fight, values: Mapping[str, str]) -> str:
    if values["unit"] == values["opponent"]:
        raise Refusal("A character cannot oppose itself. Pick another opponent, or nobody.", "SR-TEST-4")
    if values["rating"] == NONE and values["dice"] == "0":
        raise Refusal("That test has no dice. Pick a rating, or give some extra dice.", "SR-TEST-1")
    units = [view.units[key] for key in (values["unit"], values["opponent"]) if key in view.units]
    if values["seen_by"] != PUBLIC or any(unit.seen_by != PUBLIC for unit in units):
        return "call a secret test"
    return f"call a test for {' against '.join(unit.name for unit in units)}, at target number {values['target']}"


def _test_steps(game: Fight, values: Mapping[str, str]) -> tuple[Step, ...]:
    rolls = [(values["unit"], values["rating"], int(values["dice"]))]
    if values["opponent"] in game.units:
        rolls.append((values["opponent"], values["rating" if values["opposing"] == "same" else "opposing"], 0))
    secret = values["seen_by"] != PUBLIC or any(game.units[key].seen_by != PUBLIC for key, _, _ in rolls)
    return (CalledTest(tuple(rolls), int(values["target"]), values["modifiers"] == "yes", secret),)


@stored("shadowrun.called_test")
class CalledTest(Step, frozen=True):
    """`rolls` holds a character, its rating and any extra dice, and the same for an opponent."""

    rolls: tuple[tuple[str, str, int], ...]
    target: int
    modified: bool
    secret: bool

    def run(self, umpire: Umpire) -> None:
        game, audience = umpire.peek(), REFEREE if self.secret else PUBLIC
        scores = []
        for key, name, extra in self.rolls:
            unit = game.units[key]
            own = Ability("Dice", 0, 0) if name == NONE else ability(game, unit, name)
            able = Ability(own.label, own.dice + extra, 0, own.modifiers, own.rules)
            plain = Test(able.label, able.dice, self.target, able.modifiers, rules=able.rules)
            test = make_test(game, Testing(unit, "other"), able, self.target) if self.modified else plain
            score = roll_test(umpire, unit, test, "made the test", "SR-REF-1", "SR-TEST-6", seen_by=audience)
            scores.append((score.successes, unit.name))
        if len(scores) == 2:
            (fewer, _), (more, winner) = sorted(scores)
            text = f"{winner} won by {more - fewer}." if more > fewer else "The test was tied."
            umpire.log(text, "SR-TEST-4", seen_by=audience)


def _damage_fields(view: Fight) -> tuple[Option, ...]:
    resisted = {"pool": "Body and pool dice", "body": "Body alone", NONE: "Nothing: mark the boxes"}
    return (
        _field("unit", "Character", _names(view)),
        _numbers("power", "Power", 6, range(1, 41)),
        _field("level", "Level", dict(zip("LMSD", LEVELS[1:], strict=True))),
        _field("track", "Track", {"physical": "Physical", "stun": "Stun"}),
        _field("armour", "Armour", {"impact": "Impact", "ballistic": "Ballistic", NONE: "None"}),
        _numbers("successes", "Successes behind it", 0, range(21)),
        _field("resisted", "Resisted with", resisted),
        _field("knockdown", "Knockdown test", {"no": "no", "yes": "yes, at half the Power"}),
    )


def _hit(game: Fight, values: Mapping[str, str]) -> Hit:
    unit, power = game.units[values["unit"]], int(values["power"])
    worn = Derived("No armour", ()) if values["armour"] == NONE else armour(game, unit, values["armour"])
    return Hit(
        victim=unit.id,
        power=power,
        level=level_of(values["level"]),
        stun=values["track"] == "stun",
        armour=worn.value,
        successes=int(values["successes"]),
        takes_pool=values["resisted"] == "pool",
        knockdown=power // 2 if values["knockdown"] == "yes" else None,
        rules=("SR-REF-1", *worn.house_rules),
    )


def _describe_damage(view: Fight, values: Mapping[str, str]) -> str:
    unit, hit = view.units[values["unit"]], _hit(view, values)
    if unit.seen_by != PUBLIC:
        return "apply damage in secret"
    return f"apply {code(hit.power, hit.level, hit.stun)} damage to {unit.name}"


def _damage_steps(game: Fight, values: Mapping[str, str]) -> tuple[Step, ...]:
    hit = _hit(game, values)
    return (TakeWound(Wound(hit, hit.level)) if values["resisted"] == NONE else Resist(hit), CheckSides())


@stored("shadowrun.check_sides")
class CheckSides(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        if crash := crashes.due(umpire.game):
            umpire.then(crash, self)
        elif not umpire.game.progress.deferred:
            ARENAS[umpire.game.progress.arena].decide(umpire)


@stored("shadowrun.bleed")
class Bleed(Step, frozen=True):
    minutes: int

    def run(self, umpire: Umpire) -> None:
        for unit in [each for each in umpire.peek().units.values() if each.bleeding]:
            after = change(umpire, unit.id, physical=unit.physical + self.minutes // 10)
            did = "bled to death" if after.dead else f"bled, and has {after.physical} Physical boxes"
            say(umpire, after, did, "SR-DMG-4", "SR-DMG-5")


CALLS = (
    Call(
        id="test",
        name="Call a test",
        text="For magic, the Matrix or anything else. A character who lacks the skill defaults.",
        fields=_test_fields,
        describe=_describe_test,
        steps=_test_steps,
    ),
    Call(
        id="damage",
        name="Apply damage",
        text="From a spell, a grenade, a fall or anything else. It is resisted and staged as usual.",
        fields=_damage_fields,
        describe=_describe_damage,
        steps=_damage_steps,
    ),
    Call(
        id="time",
        name="Let time pass",
        text="Anyone who is bleeding gains a box for every ten minutes.",
        fields=lambda view: (_numbers("minutes", "Minutes", 10, range(10, 130, 10)),),
        describe=lambda view, values: f"let {values['minutes']} minutes pass",
        steps=lambda game, values: (Bleed(int(values["minutes"])),),
    ),
)
