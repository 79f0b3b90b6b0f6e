"""What a referee can change about a unit."""

from collections.abc import Mapping

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.options import Option, choices
from app.engine.table.shapes import place, point_of
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.formation import relocated
from app.rules.stargrunt.state import QUALITIES, Battle, Confidence, Unit

_DAMAGE = {"immobilised": "Immobilised", "systems_down": "Systems down"}
_YES_NO = {"no": "no", "yes": "yes"}


def unit_fields(game: Battle, unit: Unit) -> tuple[Option, ...]:
    def field(key: str, name: str, now: str, labels: Mapping[str, str]) -> Option:
        return Option(id=key, name=name, choices=choices({now: labels.get(now, now)} | dict(labels)))

    here = place((round(unit.centre[0], 1), round(unit.centre[1], 1)))
    return (
        field("at", "Position", here, {}),
        field("fit", "Fit figures", str(len(unit.fit)), {str(n): str(n) for n in range(len(unit.figures) + 1)}),
        field(
            "confidence",
            "Confidence",
            str(int(unit.confidence)),
            {str(int(each)): each.name.lower() for each in Confidence},
        ),
        field("suppression", "Suppression", str(len(unit.suppression)), {str(n): str(n) for n in range(4)}),
        field("panic", "Panic", "yes" if unit.panic else "no", _YES_NO),
        field("in_position", "In position", "yes" if unit.in_position else "no", _YES_NO),
        field("activated", "Activated", "yes" if unit.activated else "no", _YES_NO),
        field("quality", "Quality", str(unit.quality), {str(die): name for die, name in QUALITIES.items()}),
        field("leadership", "Leadership", str(unit.leadership), {n: n for n in "123"}),
        field("facing", "Facing", f"{unit.facing:g}", {str(n): f"{n}°" for n in range(0, 360, 15)}),
        *(
            field(key, name, "yes" if getattr(unit.vehicle, key) else "no", _YES_NO)
            for key, name in _DAMAGE.items()
            if unit.vehicle
        ),
    )


def edit_unit(game: Battle, unit: Unit, values: Mapping[str, str]) -> tuple[Unit, ...]:
    wanted, moves = int(values["fit"]), values["at"] != unit_fields(game, unit)[0].choices[0].id
    if not unit.is_real or (unit.under and (moves or not wanted or unit.status == "gone")):
        raise Refusal("That cannot be edited under a face-down marker. Move, remove or reveal it.", "SG-HID-2")
    if not wanted and any(each.aboard == unit.id for each in game.units.values()):
        raise Refusal(f"{unit.name} has passengers. Move them out first, or remove it with them.", "SG-VEH-6")
    # The leader is the last to go, and those who are down are the first to come back.
    kept = sorted(unit.figures, key=lambda each: (each.condition != "fit", not each.leader))[:wanted]
    figures = tuple(
        replace(each, condition="fit", at=each.at if each.condition == "fit" else unit.centre, left=False)
        if each in kept
        else replace(each, condition="dead" if each.condition == "fit" else each.condition)
        for each in unit.figures
    )
    edited = replace(
        unit, figures=figures, status="gone" if not wanted else "on_table" if unit.status == "gone" else unit.status
    )
    if wanted and moves:
        edited = relocated(field_of(game), edited, point_of(values["at"]) or unit.centre)
    edited = replace(
        edited,
        aboard=edited.aboard if wanted else None,
        confidence=Confidence(int(values["confidence"])),
        suppression=(*unit.suppression, "", "", "")[: int(values["suppression"])],
        panic=(unit.panic or 1) * (values["panic"] == "yes"),
        in_position=values["in_position"] == "yes",
        activated=values["activated"] == "yes",
        facing=float(values["facing"]),
        vehicle=unit.vehicle and replace(unit.vehicle, **{key: values[key] == "yes" for key in _DAMAGE}),
        **{key: int(values[key]) for key in ("quality", "leadership")},
    )
    return (edited,)
