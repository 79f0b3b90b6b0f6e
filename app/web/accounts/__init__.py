"""Signing up and in, one's own account, and the operator's pages."""

from fastapi import APIRouter

from app.web.accounts import entering, operator, own

router = APIRouter()
for part in (entering, own, operator):
    router.include_router(part.router)
