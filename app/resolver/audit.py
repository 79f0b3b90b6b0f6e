"""Checks an exported game's dice against the hashes that were published before they were rolled."""

from collections import Counter
from dataclasses import dataclass, field

from app.engine.dice import Seed, face
from app.engine.log import Roll
from app.resolver.exports import AnyDocument


@dataclass
class Audit:
    checked: int = 0
    # Log entries, by number, with dice that no seed can vouch for.
    typed: list[int] = field(default_factory=list)
    withheld: list[int] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def audit(document: AnyDocument) -> Audit:
    found = Audit()
    if not document.game.result or not document.dice or document.dice[-1].seed is None:
        found.faults.append("The seed is shown only when the game is finished, and this export does not have it.")
        return found
    # The entry that published each seed's hash.
    published = {}
    notices = [(number, entry.text) for number, entry in enumerate(document.log, 1) if entry.kind == "seat"]
    for index, seed in enumerate(document.dice):
        if seed.seed is not None and Seed.of(bytes.fromhex(seed.seed)).hash != seed.hash:
            found.faults.append(f"Seed {index + 1} does not match its hash.")
        if at := next((number for number, text in notices if seed.hash in text), None):
            published[index] = at
        else:
            found.faults.append(f"The hash of seed {index + 1} was never published in the log.")

    counters: Counter[tuple[int, str]] = Counter()
    earlier: set[tuple[object, ...]] = set()
    for number, entry in enumerate(document.log, 1):
        for roll in entry.rolls:
            die = (roll.seed, roll.stream, roll.counter, roll.sides, roll.value)
            if roll.source == "drawn":
                if number < published.get(roll.seed, 0):
                    found.faults.append(f"Entry {number}: a die was rolled before its seed's hash was published.")
                _check_roll(found, document, number, roll, counters[roll.seed, roll.stream])
                counters[roll.seed, roll.stream] = (roll.counter or 0) + 1
                earlier.add(die)
            elif roll.source == "typed" and "dice" in document.game.setup.by_hand:
                found.typed.append(number)
            elif roll.source == "typed" or die not in earlier:
                found.faults.append(f"Entry {number}: the log shows a {roll.value} that was never drawn.")
    drawn = {(index, stream): count for index, seed in enumerate(document.dice) for stream, count in seed.drawn.items()}
    if drawn != dict(counters):
        found.faults.append("The log does not hold as many dice as were drawn.")
    return found


def _check_roll(found: Audit, document: AnyDocument, number: int, roll: Roll, expected: int) -> None:
    if roll.counter != expected or not 0 <= roll.seed < len(document.dice):
        found.faults.append(f"Entry {number}: a die is missing or out of order in the {roll.stream} stream.")
    elif (secret := document.dice[roll.seed].seed) is None:
        found.withheld.append(number)
    elif (true := face(bytes.fromhex(secret), roll.stream, expected, roll.sides)) != roll.value:
        found.faults.append(f"Entry {number}: the log shows a {roll.value} where the seed gives a {true}.")
    else:
        found.checked += 1
