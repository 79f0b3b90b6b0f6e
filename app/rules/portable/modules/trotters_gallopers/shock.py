"""TG-5 to TG-8: the first round of a galloper's charge."""

from msgspec.structs import replace

from app.engine.dice import Modifier
from app.rules.portable.hooks import Clash, Terms
from app.rules.portable.modules.trotters_gallopers.labels import GALLOPER, MODULE_ID, TROTTER, label_of
from app.rules.portable.state import Battle

SHOCK = Modifier(-1, "charged by gallopers", "TG-5", MODULE_ID)


def round_terms(terms: Terms, game: Battle, clash: Clash) -> Terms:
    charger, defender = label_of(game, clash.attacker), label_of(game, clash.defender)
    if not clash.charge or charger is None:
        return terms
    if charger == TROTTER or defender == GALLOPER:
        return _noting(terms, "Neither school of horse has an edge in such a charge.", "TG-7") if defender else terms
    if defender != TROTTER:
        if game.modules[MODULE_ID]["galloper_shock"] == "trotters":
            return _noting(terms, "The shock of gallopers tells only against trotters.", "TG-8")
        terms = _noting(terms, "In this game their shock tells against all but gallopers.", "TG-8")
    shaken = terms.defender and replace(terms.defender, modifiers=(*terms.defender.modifiers, SHOCK))
    return Terms(None, shaken, (("Charging gallopers do not roll in the first round.", "TG-6"), *terms.notes))


def _noting(terms: Terms, note: str, rule: str) -> Terms:
    return replace(terms, notes=(*terms.notes, (note, rule)))
