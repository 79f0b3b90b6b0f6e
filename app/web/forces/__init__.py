"""The library of forces, the builder and the record cards."""

from fastapi import APIRouter

from app.web.forces import builder, library, sheets

router = APIRouter()
for part in (library, sheets, builder):
    router.include_router(part.router)
