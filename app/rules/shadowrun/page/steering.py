"""A driver's secret choice on the page."""

from typing import get_args

from app.engine.page.offering import Offering
from app.engine.page.panel import Button
from app.rules.shadowrun.chase.line import gap, rivals
from app.rules.shadowrun.chase.manoeuvres import ChooseManoeuvre, Steer, most_to_set_aside
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.page.board import Board
from app.rules.shadowrun.page.dials import Dial, numbers, tuned
from app.rules.shadowrun.state import Manoeuvre


def offer_manoeuvres(offering: Offering[Field], board: Board, question: ChooseManoeuvre) -> None:
    view, driver = offering.view, offering.field.units[question.unit]
    conveyance, usual = view.units[str(driver.mount)], question.fallback(view)
    board.counters[driver.id].ready = board.counters[conveyance.id].ready = True
    if offering.hint():
        return
    board.focus(offering.selection.get("unit") or driver.id)
    if board.selected and board.selected.id != driver.id:
        board.back = Button(f"The choice for {driver.name}", pick={"unit": driver.id})
        return
    board.focus(driver.id)
    enemies = rivals(view, conveyance)
    choices = [each for each in get_args(Manoeuvre) if enemies or each == "flee"]
    choice = next((each for each in choices if each == offering.selection.get("choice")), usual.choice)
    board.selection["choice"] = choice
    order = question.check(view, Steer(driver.id, choice, pool=usual.pool))
    dials = [
        Dial("target", "Target", {each.id: each.name for each in enemies}),
        Dial("gap", "Aim for a gap of", {metres: f"{metres} m" for metres in _gaps(offering.field, question)}),
        numbers("pool", "Pool dice", range(most_to_set_aside(view, driver, conveyance) + 1)),
    ]
    order = tuned(offering, board, order, dials)
    buttons = [Button(each.title(), pick=board.selection | {"choice": each}, on=each == choice) for each in choices]
    board.settings.insert(0, ("Manoeuvre", buttons))
    for enemy in enemies:
        closing = board.selection | {"choice": "fight" if choice == "flee" else choice, "target": enemy.id}
        for each in offering.field.party(enemy):
            board.counters[each.id].pick = closing
    board.target = board.counters.get(order.target or "")
    offering.confirm(order)


def _gaps(field: Field, question: ChooseManoeuvre) -> list[int]:
    """Alongside, where it is now, and the short and medium ranges of the driver's weapons."""
    driver = field.units[question.unit]
    weapons = (field.setup.weapons[arm.weapon] for arm in driver.arms if arm.ready)
    bands = (limit for weapon in weapons if weapon.kind != "thrown" for limit in (weapon.ranges or ())[:2])
    now = (gap(driver, each) for each in rivals(field.game, driver)[:1])
    return sorted({0, *map(round, (*bands, *now))})
