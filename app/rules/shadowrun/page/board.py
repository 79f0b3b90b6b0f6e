"""What a Shadowrun scene has besides the kit's: the initiative track, the action under way, and a character sheet."""

from dataclasses import dataclass, field
from itertools import groupby

from app.engine.page.panel import Button
from app.engine.page.scene import Scene
from app.rules.shadowrun.character import full_pools
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.initiative import in_order, track
from app.rules.shadowrun.page.sheets import Record
from app.rules.shadowrun.state import Fight


@dataclass(frozen=True)
class Slot:
    """A stop on the initiative track. `style` is now, held or later, and `units` are ids of counters."""

    style: str
    label: str
    units: list[str]


@dataclass(frozen=True)
class ActionLeft:
    unit: str
    simple: int
    free: int
    # (name, left, full)
    pools: list[tuple[str, int, int]]


@dataclass(kw_only=True)
class Board(Scene):
    track: list[Slot] = field(default_factory=list)
    action: ActionLeft | None = None
    # Of the target, or else of whoever is picked.
    record: Record | None = None
    # (heading, buttons) that adjust the order on the card.
    settings: list[tuple[str, list[Button]]] = field(default_factory=list)
    # Likewise, the orders that are seldom wanted.
    more: list[tuple[str, list[Button]]] = field(default_factory=list)


def track_of(view: Fight) -> list[Slot]:
    progress = view.progress
    if view.result or not progress.phase:
        return []
    slots = [Slot("now", str(progress.phase), [progress.acting.unit])] if progress.acting else []
    if held := [unit.id for unit in in_order(view) if unit.holding]:
        slots.append(Slot("held", "Held", held))
    by_phase = groupby(track(view), key=lambda pair: min(pair[0], progress.phase))
    return slots + [Slot("later", str(phase), [unit.id for _, unit in pairs]) for phase, pairs in by_phase]


def action_left(field: Field) -> ActionLeft | None:
    acting = field.game.progress.acting
    if not acting or not (unit := field.units.get(acting.unit)):
        return None
    pools = [(pool.name, unit.pools.get(key, 0), pool.value) for key, pool in full_pools(field.game, unit).items()]
    return ActionLeft(unit.id, acting.simple, acting.free, pools)
