"""The other questions on the page: laying the guns, and short lists of choices."""

from collections.abc import Mapping

from msgspec.structs import replace

from app.engine.changes import merged
from app.engine.orders import Preview
from app.engine.page.panel import Button, Card, placed_choices
from app.engine.questions import Pick, as_json
from app.rules.portable.actions import Aim
from app.rules.portable.artillery import AimGuns
from app.rules.portable.close_combat import FIGHT_ON
from app.rules.portable.field import Field, field_of
from app.rules.portable.forecast import clash_odds, fire_odds
from app.rules.portable.hooks import Clash
from app.rules.portable.page import tips
from app.rules.portable.page.cards import clash_card
from app.rules.portable.page.parts import Scene, Spot


def offer_aims(scene: Scene, field: Field, question: AimGuns, selection: Mapping[str, str], hinted: Aim | None) -> None:
    """Each gun starts laid on its likeliest target, so that one click is enough."""
    units, by_gun = field.game.units, question.targets_by_gun(field.game)
    odds = {gun: {key: fire_odds(field, units[gun], units[key]) for key in keys} for gun, keys in by_gun.items()}
    draft = {}
    for gun, shots in odds.items():
        best = max(shots, key=lambda key: odds[gun][key].hit)
        wanted = hinted.targets.get(gun, "") if hinted else selection.get(f"aim-{gun}", best)
        draft[gun] = wanted if wanted in shots else ""
    laid = {f"aim-{gun}": target for gun, target in draft.items()}
    scene.focus(selection.get("unit") or next(iter(by_gun), None))
    scene.selection |= laid
    for counter in scene.counters.values():
        counter.pick |= laid
        counter.ready = counter.unit.id in by_gun

    for gun, shots in odds.items():
        labels = {key: f"{units[key].name} {shot.hit:.0%}" for key, shot in shots.items()} | {"": "Hold fire"}
        picks = {key: laid | {"unit": gun, f"aim-{gun}": key} for key in labels}
        buttons = [Button(label, pick=picks[key], on=key == draft[gun]) for key, label in labels.items()]
        scene.groups.append((f"Target for {units[gun].name}", buttons))
        if target := draft[gun]:
            scene.lines.append(("aim", scene.layout.sight_line(units[gun].square, units[target].square)))
            chance = (f"{units[target].name} hit", shots[target].hit)
            scene.cards.append(
                Card(units[gun].name, Preview((chance,), (shots[target].check,), shots[target].notes), None)
            )
        if scene.selected and scene.selected.unit.id == gun:
            for key, shot in shots.items():
                scene.counters[key].pick, scene.counters[key].odds = picks[key], shot.hit
    targets = {gun: target for gun, target in draft.items() if target}
    scene.finish = Button("Fire the guns" if targets else "Hold fire", as_json(Aim(targets)), on=True)
    scene.remark = "The computer would lay the guns like this." if hinted else ""


def offer_choices(scene: Scene, field: Field, question: Pick, selection: Mapping[str, str]) -> None:
    """The page itself lists the choices. This puts those that have a place on the map."""
    scene.focus(selection.get("unit") or question.unit)
    scene.spots += [Spot(at, "choice", button) for at, button in placed_choices(question) if at in field.grid]
    for choice in question.choices:
        if choice.id == FIGHT_ON and choice.at and question.unit and question.other:
            scene.cards.append(_next_round(field, Clash(question.unit, question.other), choice.at))
    if field.setup.teaching:
        scene.tip = tips.FOR_TOPIC.get(question.topic, "")


def _next_round(field: Field, clash: Clash, cell: str) -> Card:
    unit, pursued = field.game.units[clash.attacker], field.game.units[clash.defender]
    facing = field.grid.neighbours[cell][pursued.square]
    advanced = {member.id: replace(member, at=cell, facing=facing) for member in field.party(unit)}
    odds = clash_odds(field_of(replace(field.game, units=merged(field.game.units, advanced))), clash)
    return clash_card("If you follow up and fight", unit, pursued, odds, None)
