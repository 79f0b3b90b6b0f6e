"""Puts the site together."""

import copy
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from importlib.metadata import version
from types import FrameType

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from app import api, web, worker
from app.db.database import Database
from app.db.migrate import migrate
from app.guards import Guards
from app.library.catalogue import Library
from app.paths import STATIC
from app.resolver.door import Resolver
from app.settings import Settings
from app.site import EXPECTED_ERRORS, CurrentSite, Site, problem


def open_resolver(settings: Settings) -> Resolver:
    library, database = Library(settings.data_dir), Database(settings.database)
    migrate(database)
    return Resolver(database, library)


def create_app(settings: Settings, resolver: Resolver, worked_for: Site | None = None) -> FastAPI:
    """The worker runs only if it is given a site, since it has no request to learn its address from."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with worker.working(worked_for) if worked_for else nullcontext():
            yield
        resolver.database.updates.close()

    # FastAPI's own documentation pages load from a CDN, so only the document itself is served.
    app = FastAPI(title="Sandtable", version=version("sandtable"), lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.settings, app.state.resolver = settings, resolver
    app.include_router(api.router)
    app.include_router(web.router)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(GZipMiddleware, minimum_size=2_000, compresslevel=5)
    app.add_middleware(Guards, public_url=settings.public_url, refuse=_refuse)
    for kind in (*EXPECTED_ERRORS, Exception):
        app.add_exception_handler(kind, _refuse)

    @app.get("/healthz")
    def health(site: CurrentSite) -> dict[str, str]:
        """200 when the database answers."""
        site.resolver.database.ping()
        return {"status": "ok"}

    return app


def _refuse(request: Request, error: Exception) -> Response:
    for_a_program = request.scope["path"].startswith(("/api/", "/healthz"))
    return api.problem_response(problem(error)) if for_a_program else web.problem_page(request, problem(error))


class Server(uvicorn.Server):
    def __init__(self, settings: Settings, resolver: Resolver, host: str, port: int, origin: str) -> None:
        logging = copy.deepcopy(uvicorn.config.LOGGING_CONFIG)
        logging["loggers"]["app"] = {"handlers": ["default"], "level": "INFO"}
        app = create_app(settings, resolver, Site(settings, resolver, origin))
        # No access log: a seat link's address is its token.
        super().__init__(
            uvicorn.Config(
                app, host, port, log_config=logging, log_level="warning", access_log=False, timeout_graceful_shutdown=5
            )
        )
        self._updates = resolver.database.updates

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._updates.close()
        super().handle_exit(sig, frame)
