"""Puts the site together."""

import gc
import logging
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from importlib.metadata import version
from types import FrameType

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from app import api, logs, web, worker
from app.db.database import Database
from app.db.migrate import migrate
from app.guards import Guards
from app.library.catalogue import Library
from app.paths import STATIC
from app.resolver.door import Resolver
from app.settings import Settings
from app.site import EXPECTED_ERRORS, CurrentSite, Site, problem

# A page holds its stream and one more connection. The rest are for the database and for files.
SPARE_FILES = 200
logger = logging.getLogger(__name__)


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
    # Routes are tried one by one.
    for router in (api.busiest, web.busiest, api.router, web.router):
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(GZipMiddleware, minimum_size=2_000, compresslevel=3)
    app.add_middleware(Guards, settings=settings, refuse=_refuse)
    app.add_middleware(logs.RequestLog)
    for kind in EXPECTED_ERRORS:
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
        self._log = logs.start(settings)
        _allow_open_files(2 * settings.streams + SPARE_FILES)
        config = uvicorn.Config(
            create_app(settings, resolver, Site(settings, resolver, origin)),
            host,
            port,
            log_config=None,
            # Its lines would hold addresses, and a seat link's address is its token.
            access_log=False,
            forwarded_allow_ips=list(settings.trusted_proxies),
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self._updates = resolver.database.updates

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        _tune_the_interpreter()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._updates.close()
        super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        # uvicorn then dies of the signal that stopped it, and nothing runs at exit.
        self._log.close()


def _tune_the_interpreter() -> None:
    # A full collection stops every request, so it is made rarer and spared what was loaded at the start.
    gc.freeze()
    gc.set_threshold(2_000, 10, 100)


def _allow_open_files(wanted: int) -> None:
    """The usual allowance, 1,024 or 256, is what would otherwise limit the open pages."""
    if sys.platform == "win32":
        return
    import resource

    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS refuses its own ceiling.
    for most in (ceiling, wanted):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, ceiling))
            break
    if 0 < (allowed := resource.getrlimit(resource.RLIMIT_NOFILE)[0]) < wanted:
        logger.warning("Only %d files may be open. Raise that to %d, or lower SANDTABLE_STREAMS.", allowed, wanted)
