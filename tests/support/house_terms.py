"""House rules written in a line."""

from app.engine.state import Effect, HouseRule, Proviso


def rule(term, amount=0, *when, id="hr-ours", **fields):
    """Each condition reads "[other] [not] kind value"."""
    provisos = tuple(
        Proviso(of="other" if "other" in words else "unit", kind=words[-2], value=words[-1], negated="not" in words)
        for words in map(str.split, when)
    )
    effect = Effect(kind=term.kind, term=term.id, amount=amount)
    return HouseRule(id=id, name="Ours", text="As we play it.", when=provisos, effect=effect, **fields)


def extremes(vocabulary):
    """Sets of rules, by name, that between them push every term to each of its limits."""
    amounts = [term for term in vocabulary.terms if term.kind != "forbid"]
    bans = [term for term in vocabulary.terms if term.kind == "forbid"]
    grounds = ("terrain open", "not terrain open")
    return {
        "most": [rule(term, 12, id=f"hr-{term.id}") for term in amounts],
        "least": [rule(term, -12, id=f"hr-{term.id}") for term in amounts],
        "nothing": [rule(term, id=f"hr-{term.id}") for term in bans],
        "by-ground": [
            rule(term, 2 * (term not in bans), grounds[number % 2], id=f"hr-{number}")
            for number, term in enumerate(vocabulary.terms[-20:])
        ],
    }
