"""The JSON API. Its routes are thin: each finds the caller, makes one call and returns that seat's view."""

import json
from http import HTTPStatus

from fastapi import APIRouter, Response

from app.api import (
    accounts,
    actions,
    campaigns,
    clubs,
    deadlines,
    forces,
    games,
    house_rules,
    lab,
    library,
    lists,
    notices,
    operator,
    real_table,
    referee,
    report,
    scenarios,
    sheets,
    standing,
)
from app.api.schemas import ProblemDetails
from app.site import Problem

PROBLEM_JSON = "application/problem+json"
_REFUSAL = {
    "description": "Refused, with nothing changed: 401 no valid token, 403 not this seat's to do, 404 not found, "
    "409 stale version, 413 too large, 422 malformed or illegal, 429 too many tries.",
    "content": {PROBLEM_JSON: {"schema": ProblemDetails.model_json_schema()}},
}

router = APIRouter(prefix="/api/v1", responses={"4XX": _REFUSAL})
busiest = APIRouter(prefix=router.prefix, responses=router.responses)
busiest.include_router(actions.router)
for part in (
    accounts,
    notices,
    operator,
    library,
    games,
    lists,
    real_table,
    standing,
    scenarios,
    referee,
    deadlines,
    clubs,
    campaigns,
    forces,
    sheets,
    house_rules,
    report,
    lab,
):
    router.include_router(part.router)


def problem_response(problem: Problem) -> Response:
    body = {"title": HTTPStatus(problem.status).phrase, "status": problem.status, "detail": problem.detail}
    body |= {"rule": problem.rule} if problem.rule else {}
    headers = {"WWW-Authenticate": "Bearer"} if problem.status == 401 else problem.headers
    return Response(json.dumps(body), problem.status, headers, PROBLEM_JSON)
