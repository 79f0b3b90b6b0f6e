"""Signing up, in and out, and a forgotten password."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Form, Request, Response

from app import personal
from app.accounts.people import SignedIn
from app.engine.errors import Refusal
from app.site import SIGN_IN_COOKIE, CurrentSite, Me, Site, sign_in_of
from app.web.browsers import browser_of, cookie_of, set_cookie
from app.web.rendering import page, redirect
from app.web.returning import safe_path

router = APIRouter()
Text = Annotated[str, Form()]
INVITATIONS = "/clubs/join/"


@router.get("/sign-in")
def sign_in_page(request: Request, site: CurrentSite, next: str = "/") -> Response:
    if site.account:
        return redirect(request, safe_path(next))
    return page("account/sign_in.html", next=safe_path(next), left=personal.left_in_browser(site, cookie_of(request)))


@router.post("/sign-in")
def sign_in(
    request: Request, site: CurrentSite, email: Text = "", password: Text = "", next: Text = "/", bring: Text = ""
) -> Response:
    return enter(request, site, site.accounts.sign_in(email, password, browser_of(request).device), next, bool(bring))


@router.get("/sign-up")
def sign_up_page(request: Request, site: CurrentSite, next: str = "/", link: str = "") -> Response:
    if site.account:
        return redirect(request, safe_path(next))
    if not link and next.startswith(INVITATIONS):
        link = next.removeprefix(INVITATIONS)
    closed = site.accounts.refusal_of(link)
    context = {"left": personal.left_in_browser(site, cookie_of(request)), "first": site.accounts.is_first()}
    return page("account/sign_up.html", next=safe_path(next), link=link, closed=closed, **context)


@router.post("/sign-up")
def sign_up(
    request: Request,
    site: CurrentSite,
    name: Text = "",
    email: Text = "",
    password: Text = "",
    link: Text = "",
    next: Text = "/",
    bring: Text = "",
) -> Response:
    signed_in = site.accounts.sign_up(name, email, password, browser_of(request).device, link)
    return enter(request, site, signed_in, next, bool(bring))


@router.post("/sign-out")
def sign_out(request: Request, site: CurrentSite) -> Response:
    site.accounts.sign_out(sign_in_of(request))
    return leave(request)


@router.post("/sign-out/everywhere")
def sign_out_everywhere(request: Request, site: CurrentSite, me: Me) -> Response:
    site.accounts.sign_out_everywhere(me)
    return leave(request)


@router.get("/reset")
def forgotten(site: CurrentSite, sent: str = "") -> Response:
    return page("account/forgotten.html", by_mail=site.resets.by_mail, sent=bool(sent))


@router.post("/reset")
def ask_for_a_reset(request: Request, site: CurrentSite, afterwards: BackgroundTasks, email: Text = "") -> Response:
    afterwards.add_task(site.resets.ask(email))
    return redirect(request, "/reset?sent=yes")


@router.get("/reset/{token}")
def reset_page(site: CurrentSite, token: str) -> Response:
    return page("account/reset.html", owner=site.resets.whose(token), token=token)


@router.post("/reset/{token}")
def reset(request: Request, site: CurrentSite, token: str, password: Text = "") -> Response:
    return enter(request, site, site.resets.use(token, password, browser_of(request).device), "/account?done=password")


def enter(request: Request, site: Site, signed_in: SignedIn, path: str, bring: bool = False) -> Response:
    # Its cookie is about to be overwritten.
    site.accounts.sign_out(sign_in_of(request))
    if bring and (cookie := cookie_of(request)):
        # A full shelf must not stop a sign-in. The account page offers whatever stays behind.
        with suppress(Refusal):
            personal.bring_along(site, cookie, signed_in.account)
    return set_cookie(redirect(request, safe_path(path)), request, site, SIGN_IN_COOKIE, signed_in.token)


def leave(request: Request) -> Response:
    response = redirect(request, "/")
    response.delete_cookie(SIGN_IN_COOKIE)
    return response
