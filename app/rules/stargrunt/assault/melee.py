"""Rounds of melee, and the tests between them (SG-CA-6, SG-CA-7, SG-CA-14)."""

from msgspec.structs import replace

from app.engine.dice import Modifier
from app.engine.options import choices
from app.engine.orders import along
from app.engine.questions import Pick
from app.rules.stargrunt.assault.fight import Fight, Who, call_modules, centre_of, forces, names
from app.rules.stargrunt.assault.fighters import dice_of, fighters, has_cover, opponents, score
from app.rules.stargrunt.assault.pairing import Lines
from app.rules.stargrunt.assault.withdrawal import withdraw
from app.rules.stargrunt.casualties import replace_leader
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.morale import confidence_test
from app.rules.stargrunt.state import Umpire, Unit
from app.rules.stargrunt.tape import whether


def _is_covered(umpire: Umpire, fight: Fight, unit: Unit) -> bool:
    claim = f"{unit.name} has cover against the charge"
    return whether(umpire, unit.side, claim, lambda: has_cover(field_of(umpire.game), fight, unit))


def begin_round(umpire: Umpire, fight: Fight) -> Fight:
    if not fight.round:
        exposed = (unit for unit in forces(field_of(umpire.game), fight)[1] if not unit.in_position)
        fight = replace(fight, covered=tuple(unit.id for unit in exposed if _is_covered(umpire, fight, unit)))
    call_modules(umpire, (*fight.attackers, *fight.defenders), fight.round + 1)
    return replace(fight, stage="pair", round=fight.round + 1, pairs=(), by_hand=False)


def melee(umpire: Umpire, fight: Fight) -> Fight:
    field = field_of(umpire.game)
    attackers, defenders = forces(field, fight)
    everyone = fighters(field, fight, fight.round)
    facing = opponents(Lines.of(everyone, fight.pairs).in_roster_order().pairs)
    scores = {}
    for who, dice in dice_of(everyone, facing).items():
        against = ", ".join(str(figure) for _, figure in facing[who])
        scores[who] = umpire.resolve(
            everyone[who].side, f"{everyone[who].name} against {against}", score, *dice, luck_of=everyone[who].side
        )
    down = [who for who in everyone if any(scores[other] > scores[who] for other in facing[who])]

    after = [_felled(unit, down) for unit in (*attackers, *defenders)]
    umpire.put(*after)
    ours = sum(everyone[who].attacking for who in down)
    text = f"Melee, round {fight.round}: {ours} down in {names(attackers)}, {len(down) - ours} in {names(defenders)}."
    rules = ["SG-CA-5", "SG-CA-6", "SG-CA-14", *(rule for each in everyone.values() for rule in each.rules)]
    rules += ["SG-DICE-3"] * any(each.overflow for each in everyone.values())
    umpire.log(text, *rules, side=fight.side, marks=along("clash", centre_of(attackers), centre_of(defenders)))

    leaderless = [key for key, figure in down if everyone[key, figure].leader]
    for unit in (umpire.game.units[key] for key in leaderless):
        if unit.fit:
            replace_leader(umpire, unit)
    return replace(fight, stage="nerve", down=(*fight.down, *down), lost_leaders=(*fight.lost_leaders, *leaderless))


def _felled(unit: Unit, down: list[Who]) -> Unit:
    figures = (
        replace(each, condition="wounded", left=True) if (unit.id, each.id) in down else each for each in unit.figures
    )
    after = replace(unit, figures=tuple(figures))
    return after if after.fit else replace(after, status="gone")


def _attacker_is_first(field: Field, fight: Fight) -> bool:
    """The side with more down, or the defender if they are equal."""
    return 2 * sum(field.units[key].side == fight.side for key, _ in fight.down) > len(fight.down)


def nerve(umpire: Umpire, fight: Fight) -> Fight:
    first_attacker = _attacker_is_first(field_of(umpire.game), fight)
    for test in (_test_attackers, _test_defenders) if first_attacker else (_test_defenders, _test_attackers):
        fight = test(umpire, fight)
        if fight.stage != "nerve":
            return fight
    return fight.at("fight_on")


def _test_attackers(umpire: Umpire, fight: Fight) -> Fight:
    attackers, defenders = forces(field_of(umpire.game), fight)
    for unit in attackers:
        threat = Modifier(fight.down_in([unit.id]), "figures down", "SG-CA-7")
        if not confidence_test(umpire, unit.id, threat, fight.extra_threat):
            withdraw(umpire, (unit.id,), defenders, True, "SG-CA-7", *["SG-CA-9"] * (len(attackers) > 1))
            fight = replace(fight.without(unit.id), weakened=True)
    return fight if fight.attackers else fight.at("lost")


def _test_defenders(umpire: Umpire, fight: Fight) -> Fight:
    """Attached figures stand or go with their squad, and their fall counts against it."""
    field = field_of(umpire.game)
    down = sum(field.units[key].side != fight.side for key, _ in fight.down)
    if confidence_test(umpire, fight.defenders[0], Modifier(down, "figures down", "SG-CA-7")):
        return fight
    withdraw(umpire, fight.defenders, forces(field, fight)[0], True, "SG-CA-7")
    return fight.at("won")


def fight_on(umpire: Umpire, fight: Fight) -> Fight:
    """Both sides are asked at once. If both would go, the one that tested first does."""
    field = field_of(umpire.game)
    attackers, defenders = forces(field, fight)
    stakes = Lines.of(fighters(field, fight, fight.round + 1)).stakes()

    def question(ours: list[Unit], theirs: list[Unit]) -> Pick:
        standing = [sum(len(unit.fit) for unit in units) for units in (ours, theirs)]
        down = sum(field.units[key].side == ours[0].side for key, _ in fight.down)
        return Pick(
            ours[0].side,
            topic="melee_fight_on",
            text=f"{names(ours)}: {standing[0]} still standing, against {standing[1]}. Fight another round?",
            doing="fight on or withdraw",
            choices=choices(
                {
                    "fight": f"Fight on: {stakes.told(attacking=ours is attackers)}",
                    "withdraw": f"Withdraw{f', and lose the {down} who fell' if down else ''}",
                }
            ),
            rule="SG-CA-7",
            unit=ours[0].id,
            other=theirs[0].id,
            absent="fight",
        )

    answers = umpire.ask_all([question(attackers, defenders), question(defenders, attackers)])
    attacker_goes, defender_goes = (answer.choice == "withdraw" for answer in answers)
    if attacker_goes and (not defender_goes or _attacker_is_first(field, fight)):
        for unit in attackers:
            withdraw(umpire, (unit.id,), defenders, True, "SG-CA-7")
        return fight.at("lost")
    if defender_goes:
        withdraw(umpire, fight.defenders, attackers, True, "SG-CA-7")
        return fight.at("won")
    umpire.log("Both sides fought on.", "SG-CA-7")
    return fight.at("round")
