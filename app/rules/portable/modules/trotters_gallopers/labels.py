"""TG-1: each body of horse is a trotter or a galloper, shown by a marker."""

from app.engine.errors import listing
from app.engine.options import choices
from app.engine.questions import Pick
from app.engine.state import Marker
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.portable.field import field_of
from app.rules.portable.state import Battle, Umpire, Unit

MODULE_ID = "trotters-gallopers"
TROTTER, GALLOPER = "trotter", "galloper"
LABELS = {TROTTER: "Trotter", GALLOPER: "Galloper"}


def label_marker(unit_id: str, kind: str) -> Marker:
    return Marker(id=f"{MODULE_ID}:{unit_id}", kind=kind, label=LABELS[kind], unit=unit_id, module=MODULE_ID)


def label_of(game: Battle, unit_id: str) -> str | None:
    marker = game.markers.get(f"{MODULE_ID}:{unit_id}")
    return marker.kind if marker else None


@stored("trotters-gallopers.label_horse")
class LabelHorse(Step, frozen=True):
    """Both sides label one unit at a time. Nothing is shown until the last is done, so neither can tailor its own."""

    # Reinforcements, whose labels leave the others' as they are.
    units: tuple[str, ...] = ()

    def run(self, umpire: Umpire) -> None:
        game, field = umpire.game, field_of(umpire.game)
        preset = game.modules[MODULE_ID]["labels"] == "scenario"
        horse = [
            unit for side in game.setup.sides for unit in field.army(side.id) if "horse" in field.type(unit).traits
        ]
        horse = [unit for unit in horse if unit.id in self.units or not self.units]
        kinds = {unit.id: kind for unit in horse for kind in LABELS if preset and kind in unit.traits}
        unlabelled = [unit for unit in horse if unit.id not in kinds]
        answers = umpire.ask_all([_question(unit) for unit in unlabelled])
        kinds |= {unit.id: answer.choice for unit, answer in zip(unlabelled, answers, strict=True)}

        umpire.place(*(label_marker(unit_id, kind) for unit_id, kind in kinds.items()))
        for side in game.setup.sides:
            own = [unit for unit in horse if unit.side == side.id]
            groups = {kind: [unit.name for unit in own if kinds[unit.id] == kind] for kind in LABELS}
            if told := [f"{listing(names, 'and')} as {kind}s" for kind, names in groups.items() if names]:
                umpire.log(f"{side.name} fielded {'; '.join(told)}.", "TG-1", side=side.id)


def _question(unit: Unit) -> Pick:
    return Pick(
        unit.side,
        topic=f"label-{unit.id}",
        text=f"How does {unit.name} fight? The enemy learns your choices when all the horse is labelled.",
        doing="label their horse",
        choices=choices({GALLOPER: "Galloper: shock in the charge", TROTTER: "Trotter: a shot when charged"}),
        rule="TG-1",
        unit=unit.id,
    )
