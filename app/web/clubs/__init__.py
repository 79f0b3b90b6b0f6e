"""The pages of clubs."""

from fastapi import APIRouter

from app.web.clubs import club, invitations, library, rule_sets

router = APIRouter()
for part in (invitations, club, library, rule_sets):
    router.include_router(part.router)
