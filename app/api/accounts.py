"""Accounts. A sign-in's token is the bearer token for games, forces, scenarios, clubs and campaigns."""

from typing import Annotated, Any

from fastapi import APIRouter, BackgroundTasks, Depends, Request, Response
from fastapi.security import HTTPBearer
from pydantic import BaseModel, Field

from app import personal
from app.accounts.leaving import delete_account
from app.accounts.people import SignedIn
from app.api.bodies import JsonRoute
from app.api.schemas import Body
from app.db.accounts import Account
from app.engine.errors import Refusal
from app.shelf.documents import is_key
from app.site import CurrentSite, Me, sign_in_of

router = APIRouter(tags=["accounts"], route_class=JsonRoute)
# Only to tell OpenAPI. `Me` reads the token.
NEEDS_A_SIGN_IN = [Depends(HTTPBearer(auto_error=False, scheme_name="Account", description="A sign-in's token."))]
own = APIRouter(prefix="/account", route_class=JsonRoute, dependencies=NEEDS_A_SIGN_IN)
Device = Annotated[str, Field(description="What the account page is to call this sign-in.")]
_A_PROGRAM = "A program"
_JSON: dict[str, Any] = {"content": {"application/json": {"schema": {"type": "object"}}}}


class PasswordBody(Body):
    password: str


class EmailBody(Body):
    email: str


class AccountNameBody(Body):
    name: str


class NewEmailBody(EmailBody, PasswordBody):
    pass


class SignInBody(EmailBody, PasswordBody):
    device: Device = _A_PROGRAM


class SignUpBody(SignInBody, AccountNameBody):
    link: str = Field("", description="While sign-up is closed, the token of a sign-up link.")


class NewPasswordBody(PasswordBody):
    new_password: str
    device: Device = _A_PROGRAM


class ResetBody(PasswordBody):
    token: str = Field(description="The last part of the reset link.")
    device: Device = _A_PROGRAM


class ShelfBody(Body):
    token: str = Field(description="The one that came with a force or scenario stored without an account.")


class SignInInfo(BaseModel):
    token: str = Field(description="Shown this once.")
    account: Account


def _info(signed_in: SignedIn) -> SignInInfo:
    return SignInInfo(token=signed_in.token, account=signed_in.account)


@router.post("/accounts", status_code=201)
def sign_up(site: CurrentSite, body: SignUpBody) -> SignInInfo:
    """Make an account and sign in. The site's first account is its operator's."""
    return _info(site.accounts.sign_up(body.name, body.email, body.password, body.device, body.link))


@router.post("/sign-ins", status_code=201)
def sign_in(site: CurrentSite, body: SignInBody) -> SignInInfo:
    """401 for a wrong email or password, without saying which. 429, with Retry-After, after too many."""
    return _info(site.accounts.sign_in(body.email, body.password, body.device))


@router.post("/resets", status_code=202, response_class=Response)
def ask_for_a_reset(site: CurrentSite, afterwards: BackgroundTasks, body: EmailBody) -> None:
    """Mail a reset link. The reply is the same whether or not the email has an account."""
    afterwards.add_task(site.resets.ask(body.email))


@router.post("/resets/use")
def reset(site: CurrentSite, body: ResetBody) -> SignInInfo:
    """Set a new password, end every sign-in and start a new one."""
    return _info(site.resets.use(body.token, body.password, body.device))


@own.get("")
def read_account(me: Me) -> Account:
    return me


@own.patch("")
def rename_account(site: CurrentSite, me: Me, body: AccountNameBody) -> Account:
    return site.accounts.rename(me, body.name)


@own.put("/email")
def change_email(site: CurrentSite, me: Me, body: NewEmailBody) -> Account:
    return site.accounts.change_email(me, body.email, body.password)


@own.put("/password")
def change_password(site: CurrentSite, me: Me, body: NewPasswordBody) -> SignInInfo:
    """Ends every sign-in, this one too, and starts a new one."""
    return _info(site.accounts.change_password(me, body.password, body.new_password, body.device))


@own.delete("/sign-ins/current", status_code=204)
def sign_out(request: Request, site: CurrentSite, _: Me) -> None:
    site.accounts.sign_out(sign_in_of(request))


@own.delete("/sign-ins", status_code=204)
def sign_out_everywhere(site: CurrentSite, me: Me) -> None:
    site.accounts.sign_out_everywhere(me)


@own.post("/shelf", status_code=204)
def bring_a_shelf(site: CurrentSite, me: Me, body: ShelfBody) -> None:
    """Move a token's forces and scenarios to the account."""
    if not is_key(body.token):
        raise Refusal("That is not a shelf's token. Use the one that came when you stored something.")
    site.shelf.hand_over(body.token, me.key)


@own.get("/export", response_class=Response, responses={200: _JSON})
def export_account(site: CurrentSite, me: Me) -> Response:
    """All that the site holds about the account."""
    return Response(personal.export(site, me), media_type="application/json")


@own.post("/delete", status_code=204)
def delete_own_account(site: CurrentSite, me: Me, body: PasswordBody) -> None:
    """For good, with its forces and scenarios. Its seats and clubs pass on."""
    site.accounts.confirm(me, body.password)
    delete_account(site.resolver, me.id)


router.include_router(own)
