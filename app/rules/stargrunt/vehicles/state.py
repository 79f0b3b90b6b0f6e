"""The records of a vehicle."""

from typing import Annotated, Literal

from msgspec import Meta

from app.engine.state import Id, Name, Record

# SG-DICE-6: none, basic, enhanced or superior.
Electronics = Literal[4, 6, 8, 10]


class Mount(Record, frozen=True, kw_only=True):
    """An `external` mount is worked from an open hatch, and turns all round."""

    weapon: Id
    mount: Literal["turret", "fixed", "external"] = "turret"


class Design(Record, frozen=True, kw_only=True):
    """A row of `data/vehicles.yaml`."""

    name: Name
    size: Annotated[int, Meta(ge=1, le=5)]
    # The class of its front. 0 is unarmoured.
    armour: Annotated[int, Meta(ge=0, le=5)]
    # A column of the terrain costs.
    going: Id
    civilian: bool = False
    weapons: Annotated[tuple[Mount, ...], Meta(max_length=12)] = ()
    # Room for so many figures. One in power armour counts as two.
    passengers: Annotated[int, Meta(ge=0, le=25)] = 0
    fire_control: Electronics = 4
    ecm: Electronics = 4
    open_topped: bool = False
    command_suite: bool = False

    @property
    def length(self) -> int:
        """SG-VEH-6: in inches, and twice its width."""
        return self.size + 1

    @property
    def suspension(self) -> int | None:
        """SG-HVY-4: the die that its running gear rolls against a hit, or None if it is immune."""
        if self.going in ("grav", "walker"):
            return None
        return 8 if self.going == "gev" else 6 if self.civilian and self.going != "tracked" else 10


class Vehicle(Record, frozen=True, kw_only=True):
    """A vehicle's own state. Its crew are the unit's figures, who all stand at its centre."""

    design: Id
    immobilised: bool = False
    systems_down: bool = False
    wrecked: bool = False
    # A wreck that is past repair, and not just disabled or abandoned.
    destroyed: bool = False
    # Left empty by the squad that drives it, which is this unit. It is out of play until they return (SG-VEH-5).
    parked_by: Id | None = None
    # For each missile or rocket fired, the number of its mount.
    fired: Annotated[tuple[int, ...], Meta(max_length=1200)] = ()
    # Whose it is in a campaign, even as an empty hull.
    tag: Name | None = None
