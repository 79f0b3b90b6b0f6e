"""The pages. Routes are thin: each finds the seat, makes one call and renders that seat's view."""

from fastapi import APIRouter, Depends

from app.web import (
    accounts,
    battle,
    campaigns,
    clubs,
    deadlines,
    forces,
    house_rules,
    lab,
    lists,
    notices,
    referee,
    reference,
    replay,
    report,
    scenarios,
    seats,
    since,
    standing,
    start,
)
from app.web.real_table import routes as real_table
from app.web.rendering import note_who_is_signed_in, problem_page

__all__ = ["busiest", "problem_page", "router"]

router = APIRouter(include_in_schema=False, dependencies=[Depends(note_who_is_signed_in)])
busiest = APIRouter(include_in_schema=False, dependencies=router.dependencies)
busiest.include_router(battle.router)
for part in (
    accounts,
    notices,
    start,
    seats,
    lists,
    since,
    real_table,
    standing,
    referee,
    deadlines,
    replay,
    scenarios,
    reference,
    clubs,
    campaigns,
    forces,
    house_rules,
    report,
    lab,
):
    router.include_router(part.router)
