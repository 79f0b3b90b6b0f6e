"""What a battle cost a roster. An element keeps its id whatever unit it ends in, so each is traced by that."""

from collections import Counter
from collections.abc import Iterator

from app.engine.campaigning import Casualties, Fielded
from app.engine.forces import Entry
from app.rules.dirtside.campaign.service import parts_of
from app.rules.dirtside.equipment import Data
from app.rules.dirtside.field import Field, field_of
from app.rules.dirtside.state import Battle, Confidence, Element


def _is_lost(element: Element) -> bool:
    return element.status == "destroyed" or (element.status == "gone" and element.lost_as is not None)


def _fielded(field: Field, fielded: Fielded[Data], unit: Entry) -> Iterator[tuple[str, Element]]:
    """Each element that it began with, after the id of its part."""
    condition = fielded.units[unit.name]
    parts = (part.id for part in parts_of(fielded.roster, unit) for _ in range(part.full - condition.missing(part)))
    for number, part in enumerate(parts, 1):
        if element := field.elements.get(f"{fielded.ids[unit.name]}-{number}"):
            yield part, element


def _fate(field: Field, elements: list[Element]) -> str:
    left = [each for each in elements if not _is_lost(each)]
    if not left:
        return "surrendered" if any(each.lost_as == "surrendered" for each in elements) else "wiped out"
    confidence = max(field.units[each.unit].confidence for each in left)
    return confidence.name.lower() if confidence <= Confidence.BROKEN else ""


def casualties(game: Battle, fielded: Fielded[Data]) -> dict[str, Casualties]:
    field, found = field_of(game), {}
    for unit in (each for each in fielded.roster.rows("units") if each.name in fielded.ids):
        if began := list(_fielded(field, fielded, unit)):
            lost = Counter(part for part, each in began if _is_lost(each))
            hurt = Counter(part for part, each in began if not _is_lost(each) and (each.damaged or each.immobilised))
            fate = _fate(field, [each for _, each in began])
            found[unit.name] = Casualties(lost=dict(lost), wounded=dict(hurt), fate=fate)
    return found
