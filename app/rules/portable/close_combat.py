"""Close combat (PW-CC)."""

from itertools import compress
from typing import Annotated

from msgspec.structs import replace

from app.engine.dice import Check, Modifier
from app.engine.log import Mark
from app.engine.measures import Measure, asked, or_none
from app.engine.odds import chance
from app.engine.options import Choice
from app.engine.questions import Pick
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.portable import house
from app.rules.portable.field import Field, field_of
from app.rules.portable.hits import ResolveHit
from app.rules.portable.hooks import ROUND_TERMS, Clash, Terms
from app.rules.portable.situations import (
    Ground,
    attack_forbidden,
    forbidden,
    ground_of,
    measure_ground,
    occasion,
    those_true,
)
from app.rules.portable.state import Umpire, Unit

STAY, ADVANCE, FIGHT_ON = "stay", "advance", "fight_on"


_GROUND = {
    "flanked": "Enemy to flank or rear",
    "in_wood": "In a wood",
    "in_river": "In a river",
    "uphill": "Attacking uphill",
    "against_cover": "Attacking into cover",
}
_MODIFIERS = {
    "in_wood": Modifier(1, "in a wood", "PW-CC-4"),
    "in_river": Modifier(-1, "in a river", "PW-CC-4"),
    "uphill": Modifier(-1, "attacking uphill", "PW-CC-4"),
    "against_cover": Modifier(-1, "attacking into cover", "PW-CC-4"),
}
_OF_ATTACKER, _OF_DEFENDER = ("in_wood", "in_river", "uphill", "against_cover"), ("flanked", "in_wood", "in_river")


@stored("portable.footings")
class Footings(Measure, frozen=True):
    """How each unit stands toward the other."""

    attacker: Annotated[tuple[str, ...], asked("Attacker", {key: _GROUND[key] for key in _OF_ATTACKER})] = ()
    attacker_leader: Annotated[str, asked("Commander with or beside the attacker")] = ""
    defender: Annotated[tuple[str, ...], asked("Defender", {key: _GROUND[key] for key in _OF_DEFENDER})] = ()
    defender_leader: Annotated[str, asked("Commander with or beside the defender")] = ""


def footings(field: Field, attacker: Unit, defender: Unit) -> Footings:
    own, theirs = field.terrain(attacker.square), field.terrain(defender.square)
    # PW-CC-5: a wood already gives its defender +1.
    attacks = (own.wood, own.river, theirs.hill and not own.hill, theirs.cover and not theirs.wood)
    defends = (not field.faces(defender, attacker), theirs.wood, theirs.river)
    return Footings(
        tuple(compress(_OF_ATTACKER, attacks)),
        field.leader(attacker),
        tuple(compress(_OF_DEFENDER, defends)),
        field.leader(defender),
    )


def combat_check(field: Field, unit: Unit, stands: tuple[str, ...], leader: str) -> Check:
    """PW-CC-3, PW-CC-4: a unit rolls for itself, and is hit below its safe number."""
    flanked = "flanked" in stands
    safe = field.type(field.with_limber(unit)[-1]).safe[flanked]
    modifiers = (*field.led_by(leader), *(modifier for key, modifier in _MODIFIERS.items() if key in stands))
    label = f"{unit.name}, enemy to {'flank or rear' if flanked else 'front'}"
    return Check(label, "PW-CC-3", safe, "safe", "hit", modifiers)


def round_terms(field: Field, clash: Clash, measured: Footings | None = None, ground: Ground | None = None) -> Terms:
    attacker, defender = field.game.units[clash.attacker], field.game.units[clash.defender]
    found = measured or footings(field, attacker, defender)
    base = Terms(
        combat_check(field, attacker, found.attacker, found.attacker_leader),
        combat_check(field, defender, found.defender, found.defender_leader),
    )
    terms = ROUND_TERMS(base, field.game, clash)
    return _by_house_rules(terms, field, clash, found, ground) if house.CLOSE_COMBAT.is_changed(field.game) else terms


def _by_house_rules(terms: Terms, field: Field, clash: Clash, found: Footings, ground: Ground | None) -> Terms:
    attacker, defender = field.game.units[clash.attacker], field.game.units[clash.defender]
    ground, flanked = ground or ground_of(field, attacker, defender, clash.charge), "flanked" in found.defender
    attacks = {"attacking": True, "charging": clash.charge, "flanking": flanked, "led": found.attacker_leader}
    defends = {"charged": clash.charge, "flanked": flanked, "led": found.defender_leader}
    sides = (
        (attacker, terms.attacker, occasion(field, attacker, defender, ground, those_true(attacks))),
        (
            defender,
            terms.defender,
            occasion(field, defender, attacker, ground and ground.mirrored(), those_true(defends)),
        ),
    )
    checks, notes = [], list(terms.notes)
    for unit, check, when in sides:
        modifiers = house.CLOSE_COMBAT.modifiers(field.game, when)
        checks.append(check and replace(check, modifiers=(*check.modifiers, *modifiers)))
        if check is None:
            notes += [(f"With no roll for {unit.name}, “{each.reason}” does nothing.", "PW-CC-3") for each in modifiers]
    return Terms(checks[0], checks[1], tuple(notes))


def _can_hurt(terms: Terms) -> bool:
    return any(check and chance(check) < 1 for check in (terms.attacker, terms.defender))


def in_contact(field: Field, clash: Clash) -> tuple[Unit, Unit] | None:
    attacker, defender = field.standing(clash.attacker), field.standing(clash.defender)
    return (attacker, defender) if attacker and defender and field.faces(attacker, defender) else None


@stored("portable.round")
class Round(Step, frozen=True):
    clash: Clash

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        if (pair := in_contact(field, self.clash)) is None:
            return
        attacker, defender = pair
        found = _measure(umpire, attacker, defender)
        ground = measure_ground(umpire, [house.CLOSE_COMBAT], attacker, defender, self.clash.charge)
        terms = round_terms(field, self.clash, found, ground)
        attacker_hit = terms.attacker is not None and not umpire.test(attacker.side, terms.attacker)
        defender_hit = terms.defender is not None and not umpire.test(defender.side, terms.defender)

        outcome = {
            (False, False): "neither took a hit",
            (False, True): f"{defender.name} took a hit",
            (True, False): f"{attacker.name} took a hit",
            (True, True): "both took a hit",
        }[attacker_hit, defender_hit]
        text = " ".join([f"{attacker.name} fought {defender.name}: {outcome}.", *(note for note, _ in terms.notes)])
        rules = ["PW-CC-3", "PW-CC-5", field.type(defender).rule, *(rule for _, rule in terms.notes)]
        if "flanked" in found.defender:
            rules += ["PW-CC-2", "PW-GR-9" if field.grid.shape == "hex" else "PW-GR-3"]
        umpire.log(text, *rules, side=attacker.side, marks=[Mark("clash", (attacker.square, defender.square))])

        if defender_hit:
            umpire.then(ResolveHit(defender.id, attacker.square))
        if attacker_hit:
            umpire.then(ResolveHit(attacker.id, defender.square))
        again = Clash(attacker.id, defender.id)
        can_hurt = _can_hurt(round_terms(field, again, found, ground)) if field.setup.mapless else None
        umpire.then(AfterRound(attacker.id, attacker.square, defender.id, defender.square, can_hurt))


def _measure(umpire: Umpire, attacker: Unit, defender: Unit) -> Footings:
    field, about = field_of(umpire.game), f"how {attacker.name} stands against {defender.name}"
    offered = {
        "attacker_leader": or_none(field.commanders(attacker)),
        "defender_leader": or_none(field.commanders(defender)),
    }
    return umpire.measure(attacker.side, about, Footings, lambda: footings(field, attacker, defender), offered=offered)


@stored("portable.after_round")
class AfterRound(Step, frozen=True):
    """The advance, and any further round (PW-CC-6 to PW-CC-9, PW-OP-5)."""

    attacker: str
    attacker_was: str
    defender: str
    defender_was: str
    # At a real table: whether either could be hit in a further round, as they were measured for this one.
    can_hurt: bool | None = None

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        attacker, defender = field.game.units[self.attacker], field.game.units[self.defender]
        gave_ground = field.game.progress.gave_ground
        attacker_stands = attacker.at == self.attacker_was and attacker.id not in gave_ground
        defender_stands = defender.at == self.defender_was and defender.id not in gave_ground
        if attacker_stands and defender_stands:
            self._fight_to_a_finish(umpire, field)
        elif attacker_stands:
            self._advance(umpire, attacker, self.defender_was, pursued=field.standing(defender.id))
        elif defender_stands:
            self._advance(umpire, defender, self.attacker_was, pursued=None)

    def _fight_to_a_finish(self, umpire: Umpire, field: Field) -> None:
        clash = Clash(self.attacker, self.defender)
        if field.setup.options["fight_to_finish"] == "off" or not in_contact(field, clash):
            return
        if _can_hurt(round_terms(field, clash)) if self.can_hurt is None else self.can_hurt:
            umpire.log("Neither gave ground, so the fight went on.", "PW-OP-5")
            umpire.then(Round(clash))

    def _advance(self, umpire: Umpire, unit: Unit, cell: str, pursued: Unit | None) -> None:
        field = field_of(umpire.game)
        if field.type(unit).role != "troops" or field.is_exhausted(unit.side):
            return
        if cell in field.stacks and not field.setup.mapless:
            return
        if refusal := forbidden(house.MAY_ADVANCE, field, unit):
            umpire.log(f"{unit.name} was not allowed to advance.", "PW-CC-6", str(refusal.rule), side=unit.side)
            return
        if pursued and field.setup.house_rules and attack_forbidden(field, replace(unit, at=cell), pursued):
            pursued = None
        if field.setup.mapless:
            _advance_by_hand(umpire, unit, pursued)
            return
        # choice -> its label and the facing that it ends with
        ways = {
            f"{ADVANCE}:{enemy.id}": (f"Advance and face {enemy.name}", field.grid.neighbours[cell][enemy.square])
            for enemy in field.enemies_beside(unit.side, cell)
        } or {ADVANCE: (f"Advance to {cell}", unit.facing)}
        # PW-GR-6: a commander or transport that fell back on a friend is sheltered by it.
        in_reach = pursued and field.exposed(pursued.at) is pursued
        if pursued and in_reach and (toward := field.grid.neighbours[cell].get(pursued.square)):
            ways = {FIGHT_ON: (f"Follow up and fight {pursued.name} again", toward)} | ways
        offered = [Choice(key, label, cell) for key, (label, _) in ways.items()]
        if (choice := _ask_advance(umpire, unit, pursued, f"at {cell}", offered)) == STAY:
            return
        umpire.put(*(replace(member, at=cell, facing=ways[choice][1]) for member in field.party(unit)))
        text, rules = f"{unit.name} advanced to {cell}.", ["PW-CC-6", "PW-CC-7"]
        if pursued and choice == FIGHT_ON:
            text = f"{unit.name} followed up to {cell} and fell on {pursued.name} again."
            rules += ["PW-CC-8", "PW-CC-9"]
            umpire.then(Round(Clash(unit.id, pursued.id)))
        umpire.log(text, *rules, side=unit.side, marks=[Mark("move", (unit.square, cell))])


def _ask_advance(umpire: Umpire, unit: Unit, pursued: Unit | None, where: str, offered: list[Choice]) -> str:
    question = Pick(
        unit.side,
        topic="advance",
        text=f"{unit.name} won the ground {where}. Advance into it?",
        doing="decide whether to advance",
        choices=(*offered, Choice(STAY, "Stay")),
        rule="PW-CC-6",
        unit=unit.id,
        other=pursued.id if pursued else None,
        absent=STAY,
    )
    choice = umpire.ask(question).choice
    if choice == STAY:
        umpire.log(f"{unit.name} did not advance.", "PW-CC-6", side=unit.side)
    return choice


def _advance_by_hand(umpire: Umpire, unit: Unit, pursued: Unit | None) -> None:
    offered = [Choice(FIGHT_ON, f"Follow up and fight {pursued.name} again")] if pursued else []
    choice = _ask_advance(umpire, unit, pursued, "that the enemy left", [*offered, Choice(ADVANCE, "Advance")])
    if pursued and choice == FIGHT_ON:
        umpire.advance(gave_ground=())
        text = f"{unit.name} followed up and fell on {pursued.name} again."
        umpire.log(text, "PW-CC-6", "PW-CC-7", "PW-CC-8", "PW-CC-9", side=unit.side)
        umpire.then(Round(Clash(unit.id, pursued.id)))
    elif choice == ADVANCE:
        umpire.log(f"{unit.name} advanced.", "PW-CC-6", "PW-CC-7", side=unit.side)
