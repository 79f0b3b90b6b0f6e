"""What the scenario editor gains from engineering: the soil, and what each side may prepare before the battle."""

from dataclasses import replace
from typing import Any

from app.engine.drafting.format import Drafting, Setting
from app.rules.dirtside.modules.engineering.obstacles import KINDS

_SOIL = Setting("conditions.soil", "The soil", choices=lambda scenario, data: {"clay": "Clay"}, blank="Ordinary")
_ALLOWANCES = tuple(
    Setting(
        f"allowances.{key}", f"{kind.name}, {'inches' if kind.shape == 'line' else 'number'} allowed", blank="Usual"
    )
    for key, kind in KINDS.items()
)


def offered(drafting: Drafting, game: None, data: Any) -> Drafting:
    return replace(drafting, battle=(*drafting.battle, _SOIL), force=(*drafting.force, *_ALLOWANCES))
