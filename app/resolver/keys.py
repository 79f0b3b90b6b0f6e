"""Making the secrets that open a seat.

A secret made for a browser is derived from that browser's cookie. The browser can then be shown it again, though the
server keeps only its hash.
"""

import base64
import hashlib
import hmac
import re
import secrets

from app.db import keys
from app.db.database import Connection
from app.db.keys import Key, Kind

# Tells an account's token from a seat's or a shelf's.
SIGN_IN_PREFIX = "account."


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def new_sign_in() -> str:
    return SIGN_IN_PREFIX + new_secret()


def digest(secret: str) -> str:
    """The secrets are long and random, so a slow password hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def recovery_digest(code: str) -> str:
    """Forgives case, spacing, and the digits that look like letters."""
    return digest(re.sub(r"[^A-Z2-7]", "", code.upper().translate(str.maketrans("018", "OIB"))))


def issue(connection: Connection, game_id: str, seat_id: str, kind: Kind, browser: str | None, label: str = "") -> str:
    """Replace the seat's secret of this kind."""
    key_id = secrets.token_hex(12)
    secret = derived(browser or new_secret(), key_id, kind)
    keys.revoke(connection, game_id, seat_id, kind=kind)
    keys.add(connection, Key(key_id, game_id, seat_id, kind, _digest_of(secret, kind), label))
    return secret


def recall(
    connection: Connection, game_id: str, seat_id: str, kind: Kind, browser: str, shared: bool = False
) -> str | None:
    """The seat's secret of this kind, if it still stands and this browser made it.

    A token that a program has begun to use is shown only if it is `shared`: a second user of it would go unlogged.
    """
    for key in keys.of_seat(connection, game_id, seat_id, kind):
        secret = derived(browser, key.id, kind)
        if (shared or not key.used) and hmac.compare_digest(_digest_of(secret, kind), key.hash):
            return secret
    return None


def derived(browser: str, key_id: str, kind: Kind) -> str:
    raw = hmac.digest(browser.encode(), key_id.encode(), "sha256")
    if kind == "recovery":
        return "-".join(re.findall("....", base64.b32encode(raw).decode()[:24]))
    return base64.b32encode(raw[:20]).decode().lower()


def _digest_of(secret: str, kind: Kind) -> str:
    return recovery_digest(secret) if kind == "recovery" else digest(secret)
