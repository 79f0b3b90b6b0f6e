"""Writing and keeping house rules, and reading those that a game has copied."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import to_builtins

from app.api.bodies import JsonRoute
from app.api.callers import CurrentVisit
from app.api.house_rule_schemas import (
    HouseRuleBody,
    HouseRuleInfo,
    NewHouseRuleBody,
    NewHouseRuleInfo,
    RuleInPlay,
    TermInfo,
    VocabularyInfo,
)
from app.api.owners import OwnerToken, ShelfToken, token_to_show
from app.engine.state import HouseRule
from app.library.house_rule_files import MEDIA_TYPE
from app.library.house_rules import rule_from
from app.resolver.errors import NoSeat
from app.shelf.house_rules import KeptRule
from app.site import CurrentSite, Site

router = APIRouter(tags=["house rules"], route_class=JsonRoute)
ALL = "/house-rules"
ONE = "/house-rules/{house_rule_id:document}"
Revision = Annotated[int | None, Query(description="Refuse with 409 unless the rule is still at this revision.")]
_FILE: dict[str, Any] = {"content": {MEDIA_TYPE: {"schema": {"type": "string"}}}}


def chosen(site: Site, key: str | None, game: str, given: Sequence[str | HouseRuleBody]) -> list[HouseRule]:
    """Each is a stored rule's id, or a rule in full."""
    stored = site.house_rules.to_play(key, game, (each for each in given if isinstance(each, str)))
    in_full = [rule_from(each.model_dump()) for each in given if not isinstance(each, str)]
    for rule in in_full:
        site.resolver.library.phrasebook(game).check(rule)
    return [*stored, *in_full]


def _worded(rule: HouseRule, sentence: str) -> dict[str, Any]:
    return {"cited_as": rule.cited_as, "sentence": sentence, "rule": to_builtins(rule)}


def _info(kept: KeptRule) -> HouseRuleInfo:
    return HouseRuleInfo(id=kept.id, revision=kept.revision, game=kept.game, **_worded(kept.rule, kept.sentence))


def _new_info(kept: KeptRule, token: str) -> NewHouseRuleInfo:
    return NewHouseRuleInfo(**dict(_info(kept)), token=token_to_show(token))


@router.get(f"{ALL}/vocabularies/{{game}}")
def house_rule_vocabulary(site: CurrentSite, game: str) -> VocabularyInfo:
    """What a house rule for that game can change, and what its conditions can ask."""
    book = site.resolver.library.phrasebook(game)
    vocabulary = book.vocabulary
    return VocabularyInfo(
        terms=[TermInfo.model_validate(term, from_attributes=True) for term in vocabulary.terms],
        traits=dict(vocabulary.traits(book.data)),
        terrain=dict(vocabulary.terrain(book.data)),
        markers=dict(vocabulary.markers),
        range_in=vocabulary.range_in,
    )


@router.post(ALL, status_code=201)
def create_house_rule(site: CurrentSite, token: OwnerToken, body: NewHouseRuleBody) -> NewHouseRuleInfo:
    """Store a rule. If another of yours for that game has its id, it gets a number."""
    return _new_info(site.house_rules.add(token, body.game, rule_from(body.rule.model_dump())), token)


@router.post(f"{ALL}/import", status_code=201, openapi_extra={"requestBody": _FILE})
async def import_house_rule(request: Request, site: CurrentSite, token: OwnerToken) -> NewHouseRuleInfo:
    """Store a rule from its file."""
    return _new_info(await run_in_threadpool(site.house_rules.import_file, token, await request.body()), token)


@router.get(ALL)
def list_house_rules(site: CurrentSite, token: ShelfToken) -> list[HouseRuleInfo]:
    """The rules that this token owns, the latest first."""
    if token is None:
        raise NoSeat("Send the token that came when you stored a house rule.")
    return [_info(kept) for kept in site.house_rules.mine(token)]


@router.get(ONE)
def read_house_rule(site: CurrentSite, token: ShelfToken, house_rule_id: str) -> HouseRuleInfo:
    """For its owner."""
    return _info(site.house_rules.get(token, house_rule_id))


@router.put(ONE)
def replace_house_rule(
    site: CurrentSite, token: ShelfToken, house_rule_id: str, body: HouseRuleBody, revision: Revision = None
) -> HouseRuleInfo:
    """Games and sets that have copied it keep their copies."""
    return _info(site.house_rules.save(token, house_rule_id, rule_from(body.model_dump()), revision))


@router.delete(ONE, status_code=204)
def delete_house_rule(site: CurrentSite, token: ShelfToken, house_rule_id: str) -> None:
    site.house_rules.remove(token, house_rule_id)


@router.post(f"{ONE}/copy", status_code=201)
def copy_house_rule(site: CurrentSite, token: OwnerToken, house_rule_id: str) -> NewHouseRuleInfo:
    """Under a name that is free."""
    return _new_info(site.house_rules.copy(token, house_rule_id), token)


@router.get(f"{ONE}/export", response_class=Response, responses={200: _FILE})
def export_house_rule(site: CurrentSite, token: ShelfToken, house_rule_id: str) -> Response:
    """Its file."""
    return Response(site.house_rules.export(token, house_rule_id)[1], media_type=MEDIA_TYPE)


@router.get("/games/{game_id}/house-rules")
def house_rules_in_play(site: CurrentSite, visit: CurrentVisit) -> list[RuleInPlay]:
    """The game's own copies, by which a cited id that starts `HR-` is looked up."""
    game, book = visit.match.game, site.resolver.library.phrasebook(visit.match.system.id)
    return [
        RuleInPlay(on=rule.id in game.modules, **_worded(rule, book.sentence(rule))) for rule in game.setup.house_rules
    ]
