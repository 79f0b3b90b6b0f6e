"""The form for a set of house rules."""

from fastapi import APIRouter, Request, Response

from app.clubs.rule_sets import written_in
from app.db.accounts import Account
from app.db.clubs import RuleSet
from app.site import CurrentSite, Me, Site
from app.web.clubs.club import back_to
from app.web.forms import Fields, group
from app.web.rendering import page

router = APIRouter(prefix="/clubs/{club_id}/rule-sets")


@router.get("/new")
def new_rule_set(site: CurrentSite, me: Me, club_id: str, game: str = "") -> Response:
    return _form(site, me, club_id, RuleSet("", game or next(iter(site.resolver.library.games)), "", {}, {}))


@router.get("/{rule_set_id}")
def edit_rule_set(site: CurrentSite, me: Me, club_id: str, rule_set_id: str) -> Response:
    return _form(site, me, club_id, site.rule_sets.get(me, club_id, rule_set_id))


def _form(site: Site, me: Account, club_id: str, rule_set: RuleSet) -> Response:
    club = site.clubs.get(me, club_id, "referee")
    rules, copies = site.rule_sets.rules_of(rule_set.game), written_in(rule_set)
    mine = [kept for kept in site.house_rules.mine(me.key, rule_set.game) if kept.rule not in copies]
    written = {"copies": copies, "mine": mine, "book": site.resolver.library.phrasebook(rule_set.game)}
    return page("clubs/rule_set.html", club=club, rule_set=rule_set, rules=rules, **written)


@router.post("")
def add_rule_set(request: Request, site: CurrentSite, me: Me, club_id: str, fields: Fields) -> Response:
    _save(site, me, club_id, fields)
    return back_to(request, club_id, "house-rules")


@router.post("/{rule_set_id}")
def save_rule_set(
    request: Request, site: CurrentSite, me: Me, club_id: str, rule_set_id: str, fields: Fields
) -> Response:
    _save(site, me, club_id, fields, rule_set_id)
    return back_to(request, club_id, "house-rules")


def _save(site: Site, me: Account, club_id: str, fields: dict[str, str], replacing: str | None = None) -> None:
    """A blank option is left to the scenario."""
    given = {name: value for name, value in fields.items() if value}
    modules = {module: group(given, module) for module in group(given, "module")}
    game, name = given.get("game", ""), given.get("name", "")
    # Whether they may is settled before anything is said of the rules that they name.
    site.clubs.get(me, club_id, "referee")
    copies = written_in(site.rule_sets.get(me, club_id, replacing)) if replacing else []
    written = [rule for rule in copies if f"copy.{rule.id}" in given]
    written += site.house_rules.to_play(me.key, game, group(given, "house_rule"))
    site.rule_sets.save(me, club_id, game, name, modules, group(given, "option"), replacing, written)


@router.post("/{rule_set_id}/delete")
def delete_rule_set(request: Request, site: CurrentSite, me: Me, club_id: str, rule_set_id: str) -> Response:
    site.rule_sets.delete(me, club_id, rule_set_id)
    return back_to(request, club_id, "house-rules")
