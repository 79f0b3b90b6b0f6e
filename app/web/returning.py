"""Where to go back to after signing in."""

import re
from urllib.parse import parse_qs, quote, urlsplit

from fastapi import Request

# One slash and no backslash, or a browser would take it for another site.
_ON_THIS_SITE = re.compile(r"/(?!/)[\w./?=&%~+:,@!*'();$-]{0,1000}", re.ASCII)
_WAYS_IN = re.compile(r"/(sign-in|sign-up|reset)\b")


def safe_path(path: str) -> str:
    return path if _ON_THIS_SITE.fullmatch(path) and not _WAYS_IN.match(path) else "/"


def way_back(request: Request) -> str:
    """The page that was asked for or, since a form cannot be sent again, the page that the form was on."""
    if request.method == "GET" and "hx-request" not in request.headers:
        path, query = quote(request.scope["path"], errors="replace"), request.scope["query_string"].decode("latin-1")
    else:
        try:
            _, _, path, query, _ = urlsplit(request.headers.get("referer", ""))
        except ValueError:
            return "/"
    if _WAYS_IN.match(path):
        return safe_path(parse_qs(query).get("next", [""])[0])
    return safe_path(f"{path}?{query}" if query else path)
