"""What players enter at a real table: remembering measurements, and correcting a die or a distance."""

from typing import Any

import msgspec
from msgspec.structs import replace

from app.db import log
from app.engine.asks import Ask, filled_in, value_at
from app.engine.dice import Spare
from app.engine.errors import Refusal, listing
from app.engine.log import Roll
from app.engine.measures import TakeMeasure
from app.engine.questions import Pick, as_json, question_of
from app.engine.runner import Outcome, Run
from app.engine.state import PUBLIC, AnyGame, Asked
from app.engine.throws import RollDice
from app.resolver import storage
from app.resolver.match import Entered, Match, Seat
from app.resolver.sitting import Sitting

Reading = TakeMeasure | RollDice
MOST_ENTERED = 16
MOST_RECALLED = 60


def give(
    sitting: Sitting, seat: Seat, asked: Asked, action: dict[str, Any], undoable: bool, spare: Spare | None = None
) -> None:
    """Answer a question. On a real table the answer is also kept, so that a correction can play it again."""
    before = sitting.match
    question = question_of(asked) if before.game.setup.mapless else None
    if isinstance(question, TakeMeasure) and isinstance(values := action.get("values", {}), dict):
        action = action | {
            "values": filled_in({}, ((ask.name, ask.value) for ask in suggested(before, question))) | values
        }

    def answer(run: Run) -> Outcome:
        run.keep_dice(spare)
        return run.answer(asked.side, action, asked.key)

    sitting.run(seat, answer, undoable)
    if question is None:
        return
    ledger = before.ledger
    given = as_json(question.read(before.game, action)) if isinstance(question, Reading) else action
    entered = Entered(ledger.length_for(PUBLIC) + 1, ledger.length + 1, seat.id, asked, given)
    sitting.book(entered=(*ledger.entered, entered)[-MOST_ENTERED:])
    if isinstance(question, TakeMeasure):
        latest = dict.fromkeys(_memories(question), given["values"])
        older = [(key, values) for key, values in ledger.recalled.items() if key not in latest]
        sitting.book(recalled=dict([*older, *latest.items()][-MOST_RECALLED:]))


def _memories(question: TakeMeasure) -> tuple[str, str]:
    """Keys for the last measurement of the same thing, and of the same kind. Each side has its own."""
    kind = f"{question.side}:{question.measure}"
    return f"{kind}:{question.about}", kind


def suggested(match: Match, question: Reading) -> tuple[Ask, ...]:
    """The question's form, starting from what was last answered wherever that is still on offer."""
    if isinstance(question, RollDice):
        return question.asks
    same, any_other = (match.ledger.recalled.get(key, {}) for key in _memories(question))

    def recalled(ask: Ask) -> Ask:
        sources = {"never": [], "same": [same], "always": [same, any_other]}[ask.remember]
        values = (value_at(source, ask.name) for source in sources)
        return replace(ask, value=next((each for each in values if each is not None and ask.allows(each)), ask.value))

    return tuple(map(recalled, question.asks))


def correctable(match: Match, seat: Seat) -> list[tuple[Entered, Reading]]:
    """The seat's side's dice and measurements that can still be corrected, the latest first."""
    own = (each for each in reversed(match.ledger.entered) if each.asked.side == seat.side or seat.role == "referee")
    return [(each, question) for each in own if isinstance(question := question_of(each.asked), Reading)]


def ordered_since(match: Match, number: int) -> bool:
    return any(_is_order(each) for each in match.ledger.entered if each.number > number)


def _is_order(entered: Entered) -> bool:
    return not isinstance(question_of(entered.asked), Reading | Pick)


def as_entered(entered: Entered, question: Reading) -> tuple[Ask, ...]:
    """Its form, holding what was entered."""
    if isinstance(question, RollDice):
        return tuple(replace(ask, value=face) for ask, face in zip(question.asks, entered.answer["faces"], strict=True))
    return tuple(replace(ask, value=value_at(entered.answer["values"], ask.name)) for ask in question.asks)


def correct(sitting: Sitting, seat: Seat, action: dict[str, Any]) -> None:
    """Go back to that entry, give the right answer, and play again whatever followed for as long as it fits."""
    match = sitting.match
    found = [each for each in correctable(match, seat) if each[0].number == action.get("entry")]
    if not found:
        raise Refusal("That entry is not yours, or play has moved too far past it. Ask for a rewind.")
    (wrong, question), game = found[0], storage.replayed(sitting.connection, match, found[0][0].opens_at - 1)
    changed = {key: value for key, value in action.items() if key not in ("type", "entry")}
    if isinstance(question, TakeMeasure) and isinstance(changed.get("values"), dict):
        changed["values"] = wrong.answer["values"] | changed["values"]
    right = replace(wrong, answer=as_json(question.read(game, wrong.answer | changed)))
    if right == wrong:
        raise Refusal("That is what was entered. Change a die or a measurement to correct it.")

    place, spare = match.ledger.entered.index(wrong), _dice_since(sitting, wrong.opens_at, game)
    sitting.restore(
        seat, game, wrong.opens_at - 1, f"{seat.title} corrected {_difference(question, wrong, right)}.", "take_back"
    )
    sitting.book(undo=(), entered=match.ledger.entered[:place])
    give(sitting, match.seats[right.seat], right.asked, right.answer, False, spare)
    _play_again(sitting, seat, match.ledger.entered[place + 1 :], spare)


def _play_again(sitting: Sitting, seat: Seat, later: tuple[Entered, ...], spare: Spare) -> None:
    """Dice and choices that are no longer asked for are passed over. An order that does not fit stops the rest."""
    dropped, stopped = 0, False
    for each in later:
        if stopped or not _fits(sitting, each, spare):
            dropped += 1
            stopped |= _is_order(each)
    if dropped:
        answers = (
            "1 later answer no longer fitted, and was"
            if dropped == 1
            else f"{dropped} later answers no longer fitted, and were"
        )
        sitting.note(f"{answers} set aside.", "take_back", seat)


def _fits(sitting: Sitting, entered: Entered, spare: Spare) -> bool:
    if entered.asked not in sitting.match.game.flow.asked:
        return False
    try:
        give(sitting, sitting.match.seats[entered.seat], entered.asked, entered.answer, False, spare)
    except Refusal:
        return False
    return True


def _difference(question: Reading, wrong: Entered, right: Entered) -> str:
    if question.seen_by != PUBLIC:
        return "a secret entry"
    pairs = zip(as_entered(wrong, question), as_entered(right, question), strict=True)
    changes = (
        f"“{old.title}” from {old.words(old.value)} to {new.words(new.value)}" for old, new in pairs if old != new
    )
    return listing(changes, "and")


def _dice_since(sitting: Sitting, seq: int, game: AnyGame) -> Spare:
    """The app's own dice from that entry on, except those that the waiting step had drawn already."""
    ledger, spare = sitting.match.ledger, Spare()
    rows = log.visible(sitting.connection, sitting.match.id, ledger.entries, ledger.length, ledger.length, seq - 1)
    held = (each for each in game.flow.stack[-1].answers.values() if isinstance(each, dict) and "counter" in each)
    seen = {(roll.seed, roll.stream, roll.counter) for roll in msgspec.convert(list(held), list[Roll])}
    for roll in (roll for row in rows for roll in msgspec.convert(row.get("rolls", []), list[Roll])):
        if roll.counter is not None and (roll.seed, roll.stream, roll.counter) not in seen:
            seen.add((roll.seed, roll.stream, roll.counter))
            spare.setdefault((roll.stream, roll.label, roll.sides), []).append((roll.seed, roll.counter, roll.value))
    return spare
