"""A campaign's pages. Those that only show it are served twice: to the club, and at its public link."""

from fastapi import APIRouter

from app.web.campaigns import running, showing

router = APIRouter()
router.include_router(running.router)
for prefix in ("/campaigns/{campaign_id}", "/follow/{public_key}"):
    router.include_router(showing.router, prefix=prefix)
