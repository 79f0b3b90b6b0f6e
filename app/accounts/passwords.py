"""Hashing passwords with Argon2id."""

import secrets
import threading
import unicodedata
from functools import cache

from pwdlib import PasswordHash
from pwdlib.exceptions import UnknownHashError

from app.engine.errors import Refusal
from app.settings import MAX_PASSWORD, MIN_PASSWORD

HASHER = PasswordHash.recommended()
# A hash takes 64 MB, so a crowd waits its turn.
_TURNS = threading.BoundedSemaphore(4)


def require_fit(password: str) -> None:
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise Refusal(f"A password needs {MIN_PASSWORD} to {MAX_PASSWORD} characters. A few unrelated words are good.")


def hashed(password: str) -> str:
    require_fit(password)
    with _TURNS:
        return HASHER.hash(_as_bytes(password))


def matches(password: str, stored: str | None) -> bool:
    """Does the same work with nothing stored, so that the time taken does not tell who has an account."""
    against = stored or _decoy(HASHER)
    with _TURNS:
        try:
            return HASHER.verify(_as_bytes(password), against)
        except UnknownHashError:
            return False


@cache
def _decoy(hasher: PasswordHash) -> str:
    return hasher.hash(secrets.token_bytes(32))


def _as_bytes(password: str) -> bytes:
    # Keyboards differ in how they spell an accented letter.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
