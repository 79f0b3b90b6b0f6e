"""What a unit is made of, and who turns out when it is short. The rules have no points, so these prices are ours."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from app.engine.campaigning import Condition, Part
from app.engine.columns import capital, trait_cells
from app.engine.forces import Entry
from app.rules.stargrunt.casualties import SIDEARM
from app.rules.stargrunt.hooks import FIGURE_PRICE
from app.rules.stargrunt.roster.rows import Platoon, design_of, figures_of
from app.rules.stargrunt.roster.tables import is_real
from app.rules.stargrunt.scenario import Troopers
from app.rules.stargrunt.vehicles.damage import SQUAD_CREWED
from app.rules.stargrunt.vehicles.guns import is_heavy

VEHICLE, GUN = "vehicle", "gun"
GUN_PRICE = 4


@dataclass(frozen=True)
class Establishment:
    """Figures who are equipped alike are one part. A vehicle and a crew-served gun are parts of their own."""

    platoon: Platoon
    unit: Entry
    condition: Condition

    @cached_property
    def parts(self) -> dict[str, Part]:
        counts = Counter(self._kit(figure) for figure in self._figures)
        parts = [
            Part(id=key, name=self._name(kit), full=counts[kit], price=self._price(kit))
            for kit, key in self._part_ids.items()
        ]
        if design := design_of(self.platoon, self.unit):
            price = design.size + 2 * design.armour + len(design.weapons)
            parts.insert(0, Part(id=VEHICLE, name=design.name, full=1, price=price))
        if self._gun:
            parts.append(Part(id=GUN, name=capital(self.platoon.data.weapons[self._gun].name), full=1, price=GUN_PRICE))
        return {part.id: part for part in parts}

    def left(self, part_id: str) -> int:
        part = self.parts.get(part_id)
        return part.full - self.condition.missing(part) if part else 0

    @cached_property
    def present(self) -> list[tuple[str, Troopers]]:
        """Each figure who turns out, with his part. Gaps open at the front, so a leader's like steps up for him."""
        absent = {key: self.condition.missing(part) for key, part in self.parts.items()}
        present = []
        for figure in self._figures:
            key = self._part_ids[self._kit(figure)]
            absent[key] -= 1
            if absent[key] < 0:
                present.append((key, figure if self.left(GUN) else self._kit(figure)))
        if present and self.left(GUN) and not any(self._gun in figure.arms for _, figure in present):
            key, first = present[0]
            present[0] = key, replace(first, arms=(self._gun, *first.arms))
        return present

    @property
    def is_fit(self) -> bool:
        """A squad that has lost the vehicle which it drove can still walk. A crew cannot."""
        needs_vehicle = VEHICLE in self.parts and SQUAD_CREWED not in self.unit.traits
        return not self.parts or (bool(self.present) and self.left(VEHICLE) >= needs_vehicle)

    @cached_property
    def _figures(self) -> list[Troopers]:
        figures = figures_of(self.platoon, self.unit) if is_real(self.unit.cells) else []
        return [replace(figure, count=1) for figure in figures]

    @cached_property
    def _gun(self) -> str:
        arms = (key for figure in self._figures for key in figure.arms)
        return next((key for key in arms if is_heavy(self.platoon.data.weapons[key])), "")

    @cached_property
    def _part_ids(self) -> dict[Troopers, str]:
        kits = dict.fromkeys(map(self._kit, self._figures))
        return {kit: f"figures-{number}" for number, kit in enumerate(kits, 1)}

    def _kit(self, figure: Troopers) -> Troopers:
        if self._gun not in figure.arms:
            return figure
        return replace(figure, arms=tuple(key for key in figure.arms if key != self._gun) or (SIDEARM,))

    def _name(self, kit: Troopers) -> str:
        table = self.platoon.tables["figures"]
        cells = trait_cells(table, kit.traits)
        who = "Crew" if self.unit["design"] else "Troopers"
        notes = [self.platoon.data.weapons[key].name for key in kit.arms]
        notes += [table.by_id[column].write(cell) for column, cell in cells.items() if cell]
        return f"{who} ({', '.join(notes) or 'unarmed'})"

    def _price(self, kit: Troopers) -> int:
        data = self.platoon.data
        is_specialist = any(data.weapons[key].kind not in ("small_arm", "melee") for key in kit.arms)
        price = 1 + is_specialist + data.troops[self.unit["troops"]].power_armour
        return FIGURE_PRICE.before_play(price, self.platoon.force.modules, (*kit.traits, *self.unit.traits))
