"""Settings with a fixed list of values: game options, module options and the fields of a form."""

from collections.abc import Iterable, Mapping

from app.engine.errors import Refusal, listing
from app.engine.state import Record


class Choice(Record, frozen=True):
    id: str
    label: str
    # The place on the map that stands for this choice.
    at: str | None = None
    # Small print on its button, such as its odds.
    note: str = ""


class Option(Record, frozen=True, kw_only=True):
    """The first choice is the default."""

    id: str
    name: str
    text: str = ""
    choices: tuple[Choice, ...]
    rules: tuple[str, ...] = ()

    def label(self, value: str) -> str:
        return next((choice.label for choice in self.choices if choice.id == value), value)


def choices(labels: Mapping[str, str]) -> tuple[Choice, ...]:
    return tuple(Choice(key, label) for key, label in labels.items())


def settle(options: Iterable[Option], chosen: Mapping[str, str]) -> dict[str, str]:
    """A value for every option, refusing anything that is not on offer."""
    by_id = {option.id: option for option in options}
    for key, value in chosen.items():
        if key not in by_id:
            raise Refusal(f"There is no setting called {key!r} here. Use {listing(by_id) or 'none'}.")
        allowed = [choice.id for choice in by_id[key].choices]
        if value not in allowed:
            shown = allowed if len(allowed) <= 12 else [*allowed[:11], "another on its list"]
            raise Refusal(f"{by_id[key].name} cannot be {value!r}. Choose {listing(shown)}.")
    return {key: chosen.get(key, option.choices[0].id) for key, option in by_id.items()}
