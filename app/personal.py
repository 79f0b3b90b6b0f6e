"""What belongs to one person, across every feature: bringing it to an account, and taking a copy away."""

import base64
from contextlib import suppress
from typing import Any

import msgspec

from app.db import accounts, campaigns, clubs, deadlines, notices
from app.db.accounts import Account
from app.engine.errors import listing
from app.resolver import holding
from app.resolver.errors import NotFound
from app.resolver.keys import digest
from app.shelf.documents import Kind
from app.site import Site

FORMAT = 1
_FEATURES = {
    "notices": notices.held_about,
    "deadlines": deadlines.held_about,
    "clubs": clubs.held_about,
    "campaigns": campaigns.held_about,
}


def export(site: Site, account: Account) -> bytes:
    """As JSON. Games are listed but not included, since they hold other players' secrets."""
    with site.resolver.database.reading() as connection:
        document = {"format": FORMAT, "site": site.origin, **accounts.held_about(connection, account.id)}
        seats = accounts.seats_of(connection, account.id)
        document["games"] = [row | {"url": f"{site.origin}/games/{row['game']}"} for row in seats]
        document |= {name: held_about(connection, account.id) for name, held_about in _FEATURES.items()}
    kinds: tuple[Kind, ...] = ("force", "scenario", "picture", "house_rule")
    document |= {f"{kind}s": _documents(site, account, kind) for kind in kinds}
    document["lab_runs"] = site.lab.export(account.key)
    return msgspec.json.format(msgspec.json.encode(document))


def _documents(site: Site, account: Account, kind: Kind) -> list[dict[str, Any]]:
    found = []
    for listed in site.shelf.mine(account.key, kind):
        # It may be deleted between the listing and the reading.
        with suppress(NotFound):
            body = site.shelf.get(account.key, kind, listed.id).body
            about = {"id": listed.id, "name": listed.name, "media_type": listed.media_type, "shared": listed.shared}
            found.append(
                about
                | ({"base64": base64.b64encode(body).decode()} if kind == "picture" else {kind: msgspec.Raw(body)})
            )
    return found


def left_in_browser(site: Site, cookie: str | None) -> str:
    """Such as "2 forces and 1 seat", or blank."""
    if not cookie:
        return ""
    with site.resolver.database.reading() as connection:
        seats = accounts.seats_to_bring(connection, digest(cookie), site.account.id if site.account else None)
    counts = {"force": len(site.forces.mine(cookie)), "scenario": len(site.scenarios.mine(cookie))}
    counts |= {"house rule": len(site.shelf.mine(cookie, "house_rule")), "lab run": len(site.lab.mine(cookie))}
    counts["seat"] = seats
    return listing((f"{count} {what}{'s' * (count > 1)}" for what, count in counts.items() if count), "and")


def bring_along(site: Site, cookie: str, account: Account) -> None:
    """The seats come even if the shelf is refused."""
    holding.adopt(site.resolver, cookie, account)
    site.lab.hand_over(cookie, account.key)
    site.shelf.hand_over(cookie, account.key)
