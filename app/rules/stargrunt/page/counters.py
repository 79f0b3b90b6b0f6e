"""A unit as it is drawn: its figures, its name tag and badges, and its card."""

from collections import Counter as Tally

from app.engine.page.counters import Badge, Counter, Model
from app.engine.page.layout import Layout
from app.engine.state import PUBLIC
from app.engine.table.shapes import Point, moved
from app.rules.stargrunt.cover import cover_of
from app.rules.stargrunt.field import Field
from app.rules.stargrunt.formation import pace_of
from app.rules.stargrunt.situations import armour_die, vehicle_armour
from app.rules.stargrunt.state import QUALITIES, Figure, Unit

_COVER = ("In the open", "In soft cover", "In hard cover")
# By confidence, from routed up.
_NERVES = ("dire", "dire", "wary", "plain", "calm")


def disc_of(field: Field, layout: Layout, figure: Figure) -> Model:
    support = any(field.setup.weapons[arm.weapon].kind not in ("small_arm", "melee") for arm in figure.arms)
    role = "leader" if figure.leader else "support" if support else "fit"
    return Model(role if figure.condition == "fit" else figure.condition, layout.xy(figure.at))


def counter_of(field: Field, layout: Layout, unit: Unit) -> Counter:
    nerve, (stands, girth) = unit.confidence, _stand(field, unit)
    return Counter(
        id=unit.id,
        name=unit.name,
        label=unit.name if unit.is_real else "Dummy" if unit.role == "dummy" else unit.name.removeprefix("Marker "),
        army=field.setup.army_of(unit.side),
        at=unit.centre,
        models=_models(field, layout, unit),
        stands=[layout.xy(at) for at in stands],
        girth=round(girth * layout.scale),
        status=Badge(_NERVES[nerve], nerve.name[:2], f"{len(unit.fit)} fit, {nerve.name.lower()}")
        if unit.is_real
        else None,
        badges=_badges(field, unit),
        kind=_kind(field, unit),
        facts=_facts(field, unit) if unit.is_real else [],
        spent=unit.activated,
        unseen=unit.seen_by != PUBLIC or unit.status == "to_enter",
        on_map=unit.status != "aboard",
    )


def _stand(field: Field, unit: Unit) -> tuple[list[Point], float]:
    """The places that it stands on, and the inches across each."""
    if unit.vehicle:
        long = field.setup.designs[unit.vehicle.design].length
        return [moved(unit.centre, unit.facing, long * end) for end in (-0.2, 0.2)], long * 0.85
    return [figure.at for figure in unit.fit] or [unit.centre], 1.4 if unit.is_real else 2.1


def is_mounted(field: Field, unit: Unit) -> bool:
    return any(marker.unit == unit.id and marker.kind == "mounted" for marker in field.game.markers.values())


def _models(field: Field, layout: Layout, unit: Unit) -> list[Model]:
    if unit.vehicle:
        design = field.setup.designs[unit.vehicle.design]
        wheeled = "wheeled" in design.going or design.going == "walker"
        gear = "tracks" if design.going == "tracked" else "wheels" if wheeled else "skirt"
        size = design.length * layout.scale / 100
        return [Model(part, layout.xy(unit.centre), unit.facing, size) for part in (gear, "hull")]
    if not unit.is_real:
        return [Model("face-down", layout.xy(unit.centre))]
    bikes = [Model("bike", layout.xy(figure.at), unit.facing) for figure in unit.fit] if is_mounted(field, unit) else []
    return bikes + [disc_of(field, layout, figure) for figure in (*unit.carried, *unit.fit)]


def _badges(field: Field, unit: Unit) -> list[Badge]:
    pinned, vehicle = len(unit.suppression), unit.vehicle
    riders = [each.name for each in field.army(unit.side) if each.aboard == unit.id]
    cover = field.units.get(unit.under or "")
    hiding = f"Hidden under {cover.name}" if cover else "Starts hidden"
    possible = [
        (pinned, Badge("alarm", "!" * pinned, f"Suppressed{f' × {pinned}' * (pinned > 1)}")),
        (unit.panic, Badge("alarm", "Panic", "In a panic")),
        (unit.in_position, Badge("calm", "IP", "In position")),
        (unit.travelling, Badge("plain", "Column", "In travel mode")),
        (unit.status == "to_enter", Badge("plain", "", "Yet to enter")),
        (vehicle and vehicle.immobilised, Badge("alarm", "Immobile", "Immobilised")),
        (vehicle and vehicle.systems_down, Badge("alarm", "Systems", "Systems down")),
        (riders, Badge("plain", f"+{len(riders)}", f"Carrying {', '.join(riders)}")),
        (unit.seen_by != PUBLIC, Badge("secret", cover.name.split()[-1] if cover else "Hidden", hiding)),
        (unit.turned_up, Badge("plain", str(unit.turned_up)[:14], f"Known to be {unit.turned_up}")),
    ]
    # A module may put the same marker on each figure.
    markers = {marker.label: marker for marker in field.game.markers.values() if marker.unit == unit.id}.values()
    return [badge for shown, badge in possible if shown] + [
        Badge("plain" if marker.seen_by == PUBLIC else "secret", _short(marker.label), marker.label)
        for marker in markers
    ]


def _short(label: str) -> str:
    """Its first word, if that is long enough to say something."""
    first = label.partition(" ")[0]
    return label if len(label) <= 12 else first if 6 <= len(first) <= 12 else f"{label[:11].rstrip()}…"


def _kind(field: Field, unit: Unit) -> str:
    if not unit.is_real:
        return "a dummy" if unit.role == "dummy" else "a hidden unit, or a dummy"
    name = field.setup.designs[unit.vehicle.design].name if unit.vehicle else field.setup.troops[unit.troops].name
    what = name[0].lower() + name[1:] if name[:2].istitle() else name
    return f"{QUALITIES[unit.quality]} {what}{', command unit' * bool(unit.level)}"


def _facts(field: Field, unit: Unit) -> list[str]:
    fit_first = sorted(unit.figures, key=lambda figure: figure.condition != "fit")
    conditions = Tally(figure.condition.replace("_", " ") for figure in fit_first)
    arms = Tally(field.setup.weapons[arm.weapon].name for figure in unit.fit for arm in figure.arms)
    if unit.vehicle:
        armour = str(vehicle_armour(field, unit, field.setup.designs[unit.vehicle.design].armour)[0])
    else:
        armour = f"d{armour_die(field, unit, unit.figures[0].armour)[0]}"
    carrier = field.units.get(unit.aboard or "")
    where = f"Aboard {carrier.name}" if carrier else _COVER[cover_of(field, unit)] if unit.fit else "Out of action"
    facts = [
        f"{unit.confidence.name.capitalize()} · quality d{unit.quality} · leadership {unit.leadership}"
        f' · moves {pace_of(field, unit).inches}" · armour {armour}',
        f"{where} · {'crew ' * bool(unit.vehicle)}{', '.join(f'{count} {name}' for name, count in conditions.items())}",
        ", ".join(name if count == 1 else f"{count} × {name}" for name, count in arms.items()) * (not unit.vehicle),
    ]
    return list(filter(None, facts))
