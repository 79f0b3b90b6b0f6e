"""What the setup would give away."""

from msgspec.structs import replace

from app.rules.stargrunt.state import Battle, Setup


def known_setup(view: Battle, viewer: str) -> Setup:
    """A design is known once a vehicle of it is in view."""
    seen = {unit.vehicle.design for unit in view.units.values() if unit.vehicle}
    return replace(view.setup, designs={key: view.setup.designs[key] for key in sorted(seen)})
