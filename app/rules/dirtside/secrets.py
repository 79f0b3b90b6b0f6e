"""What the setup would give away."""

from msgspec.structs import replace

from app.rules.dirtside.state import Battle, Element, Setup


def known_setup(view: Battle, viewer: str) -> Setup:
    """A design is known once a vehicle of it is in view. A side's plan holds its charges, so it is that side's own."""
    seen = {each.design for each in view.units.values() if isinstance(each, Element) and each.design}
    return replace(
        view.setup,
        designs={key: view.setup.designs[key] for key in sorted(seen)},
        preparations={side: plan for side, plan in view.setup.preparations.items() if side == viewer},
        weaknesses=(),
    )
