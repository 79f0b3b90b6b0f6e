"""One element as it is drawn: a base that shows its facing, a silhouette, and a pip for each thing that ails it."""

from app.engine.page.counters import Model
from app.engine.table.shapes import Point
from app.rules.dirtside.equipment import Design, Mobility
from app.rules.dirtside.field import Field
from app.rules.dirtside.state import Element

# Whatever lies on a base lets a tap through to it.
OVER = "ds-over"
_SILHOUETTES = ("swarm", "creature", "submersible")
# The south-west one is kept for its number.
_CORNERS = ((1, -1), (1, 1), (-1, -1), (0, 1.2), (0, -1.2), (1.2, 0))


def _top(design: Design, mobility: Mobility) -> str:
    """What the vehicle is for."""
    guns = [mount.size for mount in design.weapons if mount.size]
    roles = (
        (mobility.kind in ("vtol", "aerospace"), ""),
        (design.artillery, "howitzer"),
        (design.engineering_package or design.bridge or design.minelayer or design.repair_package, "blade"),
        (design.ads or design.radar or design.command_centre, "dish"),
        (design.teams and max(guns, default=0) < 3, "hatches"),
        (guns, "turret"),
        (design.weapons, "launcher"),
    )
    return next((name for fits, name in roles if fits), "cargo")


def body_of(field: Field, element: Element, xy: Point) -> list[Model]:
    """Its base comes first."""
    design, mobility = field.design(element), field.mobility(element)
    if not (design and mobility):
        troops = field.troops(element)
        base = "powered" if troops and troops.powered else "cavalry" if element.cavalry else "team"
        return [Model(f"ds-{base}", xy), Model(f"ds-{element.role}", xy, style=OVER)]
    size, facing = min(1.3, 0.79 + 0.07 * design.size), element.facing
    parts = [mobility.kind, _top(design, mobility)]
    # A trait with a silhouette of its own stands for both.
    parts = [trait for trait in _SILHOUETTES if trait in design.traits][:1] or parts
    return [
        Model("ds-base", xy, facing, size),
        *(Model(f"ds-{part}", xy, facing, size, OVER) for part in parts if part),
    ]


def conditions_of(element: Element) -> list[tuple[str, str]]:
    """Each as (symbol, meaning)."""
    possible = (
        (element.damaged, "damaged", "damaged"),
        (element.immobilised, "immobilised", "immobilised"),
        (element.systems_down, "systems", "systems down"),
        (element.posture == "hull_down", "hull-down", "hull down"),
        (element.posture == "turret_down", "turret-down", "turret down"),
        (element.dug_in, "dug-in", "dug in"),
        (element.puff, "puff", "behind a puff"),
        (element.is_airborne, element.mode, f"{element.mode} mode"),
        (element.popped_up, "high", "popped up"),
        (element.sensors_on, "sensors", "sensors on"),
    )
    return [(symbol, meaning) for applies, symbol, meaning in possible if applies]


def models_of(field: Field, element: Element, xy: Point, marks: list[str]) -> list[Model]:
    """`marks` are the kinds of its markers. Each has the pip `ds-pip-<kind>`, if such a symbol is drawn."""
    models, pips = body_of(field, element, xy), []
    out = 12 * models[0].size if element.design else 9
    for symbol, _ in conditions_of(element):
        if symbol in ("hull-down", "turret-down", "dug-in", "puff"):
            size = models[0].size if element.design else 0.75
            models.append(Model(f"ds-{symbol}", xy, element.facing, size, OVER))
        else:
            pips.append(symbol)
    for symbol, (east, south) in zip((*pips, *marks), _CORNERS, strict=False):
        corner = round(xy[0] + east * out), round(xy[1] + south * out)
        models.append(Model(f"ds-pip-{symbol}", corner, size=1 if element.design else 0.8, style=OVER))
    return models
