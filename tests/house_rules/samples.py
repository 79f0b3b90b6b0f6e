"""One rule as data, as its form and as its sentence."""

DOWNHILL = {
    "name": "Downhill charge",
    "text": "Weight tells.",
    "when": [
        {"kind": "trait", "value": "cavalry"},
        {"kind": "circumstance", "value": "charging"},
        {"kind": "circumstance", "value": "downhill"},
    ],
    "effect": {"kind": "modify", "term": "close-combat", "amount": 1},
}
FORM = {
    "game": "portable",
    "name": "Downhill charge",
    "text": "Weight tells.",
    "effect": "modify:close-combat",
    "amount": "1",
    "what.0": "trait:cavalry",
    "what.1": "circumstance:charging",
    "what.3": "circumstance:downhill",
}
SENTENCE = (
    "If a unit is cavalry (any mounted troops), is charging and is fighting downhill, "
    "add 1 to its roll in close combat."
)
CITED = "HR-DOWNHILL-CHARGE"
BLOWN = {
    "name": "Blown horses",
    "marker": "Blown",
    "when": [{"kind": "marker", "value": "own"}],
    "effect": {"kind": "forbid", "term": "move"},
}
# At Powick Bridge, Digby starts on the hill.
CHARGE = {"unit": "digby", "target": "wingate", "to": "F5"}
