"""Users' words, made safe to store. They stay plain text wherever they are shown."""

import unicodedata

from app.engine.errors import Refusal

MAX_NESTING = 24
# These would let a name reorder the sentence around it.
_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def require_storable(value: object, what: str, depth: int = 0) -> None:
    """Refuse JSON that could be stored and then fail to be read back."""
    if depth > MAX_NESTING:
        raise Refusal(f"{what} is nested more than {MAX_NESTING} deep.")
    if isinstance(value, str) and "\0" in value:
        raise Refusal(f"{what} cannot hold a null character.")
    if isinstance(value, dict | list | tuple):
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            require_storable(part, what, depth + 1)


def one_line(text: str, what: str, longest: int, required: bool = False) -> str:
    line = " ".join(text.split())
    if any(unicodedata.category(each) in ("Cc", "Cs") or each in _DIRECTION_CONTROLS for each in line):
        raise Refusal(f"{what} cannot hold control characters.")
    if len(line) > longest:
        raise Refusal(f"{what} can be at most {longest} characters long, and this is {len(line)}.")
    if required and not line:
        raise Refusal(f"{what} cannot be empty.")
    return line
