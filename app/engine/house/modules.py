"""A house rule is a module like any other, except that the game carries it and no folder does."""

from collections.abc import Mapping

from app.engine.modules import Module
from app.engine.state import HouseRule, Marker, Setup


def as_module(rule: HouseRule) -> Module:
    def marker(unit_id: str) -> Marker:
        return Marker(id=f"{rule.id}:{unit_id}", kind=rule.id, label=rule.marker, unit=unit_id, module=rule.id)

    markers = {rule.id: marker} if rule.marker else {}
    return Module(id=rule.id, name=rule.name, description=rule.text, credit="a house rule", markers=markers)


def with_house_rules(installed: Mapping[str, Module], setup: Setup) -> dict[str, Module]:
    """Every module that this game can switch on."""
    return {**installed, **{rule.id: as_module(rule) for rule in setup.house_rules}}
