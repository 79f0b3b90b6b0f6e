"""Running the site. Every route needs an operator's sign-in."""

from fastapi import APIRouter
from pydantic import BaseModel, Field, StrictBool

from app.accounts.leaving import delete_anothers
from app.api.accounts import NEEDS_A_SIGN_IN
from app.api.bodies import JsonRoute
from app.api.schemas import Body
from app.db.accounts import Account
from app.db.operating import AccountListed, GameListed, Page, Policy
from app.site import AsOperator, CurrentSite, Me

router = APIRouter(prefix="/operator", tags=["operator"], route_class=JsonRoute, dependencies=NEEDS_A_SIGN_IN)


class PolicyBody(Body):
    sign_up_open: StrictBool | None = None
    accounts_required: StrictBool | None = Field(None, description="To start or import a game, or to use the shelf.")


class OperatorBody(Body):
    is_operator: StrictBool


class SignUpLink(BaseModel):
    token: str
    url: str


@router.get("/policy")
def read_policy(site: CurrentSite, _: AsOperator) -> Policy:
    return site.accounts.policy()


@router.patch("/policy")
def set_policy(operating: AsOperator, body: PolicyBody) -> Policy:
    return operating.set_policy(body.sign_up_open, body.accounts_required)


@router.post("/sign-up-links", status_code=201)
def make_sign_up_link(site: CurrentSite, operating: AsOperator) -> SignUpLink:
    """It admits one person while sign-up is closed, and is shown this once."""
    token = operating.sign_up_token()
    return SignUpLink(token=token, url=site.sign_up_link(token))


@router.delete("/sign-up-links", status_code=204)
def cancel_sign_up_links(operating: AsOperator) -> None:
    operating.cancel_sign_up_links()


@router.get("/accounts")
def list_accounts(operating: AsOperator, search: str = "", page: int = 1) -> Page[AccountListed]:
    """The latest first. `search` is part of a name or an email."""
    return operating.list_accounts(search, page)


@router.patch("/accounts/{account_id}")
def set_operator(operating: AsOperator, account_id: str, body: OperatorBody) -> Account:
    return operating.set_operator(account_id, body.is_operator)


@router.delete("/accounts/{account_id}", status_code=204)
def delete_account(site: CurrentSite, _: AsOperator, me: Me, account_id: str) -> None:
    """As if its owner had."""
    delete_anothers(site.resolver, me, account_id)


@router.get("/games")
def list_all_games(operating: AsOperator, search: str = "", page: int = 1) -> Page[GameListed]:
    """The last played first. `search` is part of a name or an id."""
    return operating.list_games(search, page)


@router.delete("/games/{game}", status_code=204)
def delete_game(operating: AsOperator, game: str) -> None:
    operating.delete_game(game)
