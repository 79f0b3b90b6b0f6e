"""The rules pages and the odds page."""

from fastapi import APIRouter, Request, Response

from app.engine.calculators import Calculator
from app.library import calculating
from app.resolver.errors import NotFound
from app.site import CurrentSite
from app.web.rendering import page

router = APIRouter()


@router.get("/rules")
def rules_index(site: CurrentSite) -> Response:
    return page("rules_index.html", games=site.resolver.library.games.values())


@router.get("/rules/{game_id}")
def rules(site: CurrentSite, game_id: str) -> Response:
    library = site.resolver.library
    if game_id not in library.games:
        raise NotFound("Sandtable does not play that game. The rules page lists those that it does.")
    return page("rules.html", game=library.games[game_id], data=library.data[game_id])


@router.get("/odds")
def odds(request: Request, site: CurrentSite, calculator: str = "") -> Response:
    library = site.resolver.library
    by_game: dict[str, list[Calculator]] = {}
    for game, each in library.calculators.values():
        by_game.setdefault(game.system.name, []).append(each)
    _, shown = library.calculators.get(calculator) or next(iter(library.calculators.values()))
    fields = calculating.form(shown)
    values = calculating.filled_in(fields, {key: request.query_params.getlist(key) for key in request.query_params})
    outcomes = calculating.calculate(library, shown.id, calculating.parameters_of(fields, values))
    return page("odds.html", by_game=by_game, shown=shown, fields=fields, values=values, outcomes=outcomes)
