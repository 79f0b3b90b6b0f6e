"""Your house rules: the list, the form and files. Also a game's own copies, to which its log links."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request, Response, UploadFile
from fastapi.responses import HTMLResponse
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.library.house_rule_files import MEDIA_TYPE
from app.settings import MAX_HOUSE_RULE_BYTES
from app.shelf.documents import LIMITS
from app.shelf.house_rules import KeptRule
from app.site import CurrentSite, Site, problem
from app.web.browsers import CurrentCaller, ShownVisit, remember, shelf_key, shelf_key_or_new
from app.web.forms import Fields
from app.web.house_rules.form import RuleForm, fields_of
from app.web.rendering import page, redirect, render
from app.web.table import sheet_of

router = APIRouter()
ALL = "/house-rules"
ONE = "/house-rules/{house_rule_id:document}"


@router.get(ALL)
def my_rules(request: Request, site: CurrentSite) -> Response:
    key, games = shelf_key(request, site), site.resolver.library.games
    systems = {game_id: game.system for game_id, game in games.items() if game.system.vocabulary}
    most = LIMITS["house_rule"].documents
    response = page("house_rules/list.html", rules=site.house_rules.mine(key), systems=systems, most=most)
    return remember(response, request, site, key) if key else response


@router.get(f"{ALL}/new")
def new_rule(site: CurrentSite, game: str = "") -> Response:
    book = site.resolver.library.phrasebook(game or next(iter(site.resolver.library.games)))
    first = book.vocabulary.terms[0]
    return _form_page(RuleForm(book, {"effect": f"{first.kind}:{first.id}", "amount": "1"}))


@router.get(ONE)
def edit_rule(request: Request, site: CurrentSite, house_rule_id: str) -> Response:
    kept = site.house_rules.get(shelf_key(request, site), house_rule_id)
    fields = fields_of(kept.rule) | {"revision": str(kept.revision)}
    return _form_page(RuleForm(site.resolver.library.phrasebook(kept.game), fields), kept)


@router.post(f"{ALL}/preview")
def preview(site: CurrentSite, fields: Fields) -> Response:
    return page("house_rules/changes.html", form=_form(site, fields.get("game", ""), fields))


@router.post(ALL)
def add_rule(request: Request, site: CurrentSite, fields: Fields) -> Response:
    form = _form(site, fields.get("game", ""), fields)
    try:
        return _keep(request, site, lambda key: site.house_rules.add(key, form.book.system.id, form.rule()))
    except Refusal as refusal:
        return _form_page(form, None, refusal)


@router.post(ONE)
def save_rule(request: Request, site: CurrentSite, house_rule_id: str, fields: Fields) -> Response:
    kept = site.house_rules.get(key := shelf_key(request, site), house_rule_id)
    # Whoever has been told of another's change can save over it.
    form = _form(site, kept.game, fields | {"revision": str(kept.revision)})
    try:
        if fields.get("revision") != str(kept.revision):
            raise Refusal("This house rule was changed somewhere else meanwhile. Save again to put yours in its place.")
        rule = form.rule()
        rule = replace(rule, id=kept.rule.id) if rule.name == kept.rule.name else rule
        site.house_rules.save(key, kept.id, rule, kept.revision)
    except Refusal as refusal:
        return _form_page(form, kept, refusal)
    return redirect(request, ALL)


@router.post(f"{ALL}/import")
def import_rule(request: Request, site: CurrentSite, file: UploadFile) -> Response:
    raw = file.file.read(MAX_HOUSE_RULE_BYTES + 1)
    return _keep(request, site, lambda key: site.house_rules.import_file(key, raw))


@router.post(f"{ONE}/copy")
def copy_rule(request: Request, site: CurrentSite, house_rule_id: str) -> Response:
    return _keep(request, site, lambda key: site.house_rules.copy(key, house_rule_id))


@router.post(f"{ONE}/delete")
def delete_rule(request: Request, site: CurrentSite, house_rule_id: str) -> Response:
    site.house_rules.remove(shelf_key(request, site), house_rule_id)
    return redirect(request, ALL)


@router.get(f"{ONE}/file")
def download_rule(request: Request, site: CurrentSite, house_rule_id: str) -> Response:
    name, text = site.house_rules.export(shelf_key(request, site), house_rule_id)
    return Response(text, media_type=MEDIA_TYPE, headers={"Content-Disposition": f'attachment; filename="{name}"'})


@router.get("/games/{game_id}/house-rules")
def rules_in_play(site: CurrentSite, caller: CurrentCaller, visit: ShownVisit) -> Response:
    book = site.resolver.library.phrasebook(visit.match.system.id)
    return page("house_rules/in_play.html", sheet=sheet_of(visit, caller), book=book)


def _form(site: Site, game: str, fields: dict[str, str]) -> RuleForm:
    return RuleForm(site.resolver.library.phrasebook(game), fields)


def _form_page(form: RuleForm, kept: KeptRule | None = None, refusal: Refusal | None = None) -> Response:
    context: dict[str, Any] = {"form": form, "kept": kept, "problem": refusal and problem(refusal)}
    return HTMLResponse(render("house_rules/form.html", **context), context["problem"].status if refusal else 200)


def _keep(request: Request, site: Site, store: Callable[[str], KeptRule]) -> Response:
    store(key := shelf_key_or_new(request, site))
    return remember(redirect(request, ALL), request, site, key)
