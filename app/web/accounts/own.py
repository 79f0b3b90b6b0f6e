"""One's own account."""

from fastapi import APIRouter, Request, Response

from app import personal
from app.accounts.leaving import delete_account
from app.resolver.keys import digest
from app.site import CurrentSite, Me, sign_in_of
from app.web.accounts.entering import Text, enter, leave
from app.web.browsers import browser_of, cookie_of
from app.web.rendering import page, redirect

router = APIRouter(prefix="/account")


@router.get("")
def account(request: Request, site: CurrentSite, me: Me, done: str = "") -> Response:
    return page(
        "account/account.html",
        me=me,
        done=done,
        left=personal.left_in_browser(site, cookie_of(request)),
        sign_ins=site.accounts.sign_ins(me),
        this_one=digest(sign_in_of(request) or ""),
    )


@router.post("/name")
def rename(request: Request, site: CurrentSite, me: Me, name: Text = "") -> Response:
    site.accounts.rename(me, name)
    return redirect(request, "/account?done=name")


@router.get("/email")
def email_page(me: Me) -> Response:
    return page("account/email.html", me=me)


@router.post("/email")
def change_email(request: Request, site: CurrentSite, me: Me, email: Text = "", password: Text = "") -> Response:
    site.accounts.change_email(me, email, password)
    return redirect(request, "/account?done=email")


@router.get("/password")
def password_page(me: Me) -> Response:
    return page("account/password.html", me=me)


@router.post("/password")
def change_password(
    request: Request, site: CurrentSite, me: Me, password: Text = "", new_password: Text = ""
) -> Response:
    signed_in = site.accounts.change_password(me, password, new_password, browser_of(request).device)
    return enter(request, site, signed_in, "/account?done=password")


@router.post("/bring")
def bring(request: Request, site: CurrentSite, me: Me) -> Response:
    if cookie := cookie_of(request):
        personal.bring_along(site, cookie, me)
    return redirect(request, "/account?done=bring")


@router.get("/export")
def export(site: CurrentSite, me: Me) -> Response:
    download = {"Content-Disposition": 'attachment; filename="sandtable-account.json"'}
    return Response(personal.export(site, me), headers=download, media_type="application/json")


@router.get("/delete")
def delete_page(me: Me) -> Response:
    return page("account/delete.html", me=me)


@router.post("/delete")
def delete(request: Request, site: CurrentSite, me: Me, password: Text = "") -> Response:
    site.accounts.confirm(me, password)
    delete_account(site.resolver, me.id)
    return leave(request)
