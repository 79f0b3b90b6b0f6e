"""The operator's pages."""

from fastapi import APIRouter, Request, Response

from app.accounts.leaving import delete_anothers
from app.site import AsOperator, CurrentSite, Me
from app.web import rendering
from app.web.accounts.entering import Text
from app.web.rendering import redirect
from app.web.returning import way_back

router = APIRouter(prefix="/operator")


@router.get("")
def site_page(site: CurrentSite, _: AsOperator, done: str = "") -> Response:
    return rendering.page("operator/site.html", policy=site.accounts.policy(), by_mail=site.resets.by_mail, done=done)


@router.post("/policy")
def set_policy(
    request: Request, operating: AsOperator, sign_up_open: Text = "", accounts_required: Text = ""
) -> Response:
    operating.set_policy(bool(sign_up_open), bool(accounts_required))
    return redirect(request, "/operator?done=policy")


@router.post("/sign-up-links")
def make_sign_up_link(site: CurrentSite, operating: AsOperator) -> Response:
    """A page of its own, since the link is shown only this once."""
    return rendering.page("operator/link.html", link=site.sign_up_link(operating.sign_up_token()))


@router.post("/sign-up-links/cancel")
def cancel_sign_up_links(request: Request, operating: AsOperator) -> Response:
    operating.cancel_sign_up_links()
    return redirect(request, "/operator?done=cancel")


@router.get("/accounts")
def list_accounts(operating: AsOperator, me: Me, search: str = "", page: int = 1) -> Response:
    return rendering.page("operator/accounts.html", found=operating.list_accounts(search, page), search=search, me=me)


@router.post("/accounts/{account_id}/operator")
def set_operator(request: Request, operating: AsOperator, account_id: str, is_operator: Text = "") -> Response:
    operating.set_operator(account_id, bool(is_operator))
    return _to_the_list(request, "/operator/accounts")


@router.post("/accounts/{account_id}/delete")
def delete_account(request: Request, site: CurrentSite, _: AsOperator, me: Me, account_id: str) -> Response:
    delete_anothers(site.resolver, me, account_id)
    return _to_the_list(request, "/operator/accounts")


@router.get("/games")
def list_games(operating: AsOperator, search: str = "", page: int = 1) -> Response:
    return rendering.page("operator/games.html", found=operating.list_games(search, page), search=search)


@router.post("/games/{game}/delete")
def delete_game(request: Request, operating: AsOperator, game: str) -> Response:
    operating.delete_game(game)
    return _to_the_list(request, "/operator/games")


def _to_the_list(request: Request, path: str) -> Response:
    """At the same page of the same search."""
    back = way_back(request)
    return redirect(request, back if back.startswith(f"{path}?") else path)
