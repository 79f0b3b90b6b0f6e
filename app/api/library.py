"""What can be played, its rules and its odds. None of this needs a token."""

from typing import Annotated

from fastapi import APIRouter, Body

from app.api.bodies import JsonRoute
from app.api.schemas import Json, ModuleInfo, Odds, RuleInfo, ScenarioInfo, SystemInfo
from app.api.views import plain
from app.engine.errors import listing
from app.engine.modules import Module
from app.engine.options import Option
from app.library.calculating import calculate
from app.resolver.errors import NotFound
from app.site import CurrentSite

router = APIRouter(tags=["library"], route_class=JsonRoute)


def _options(options: tuple[Option, ...]) -> list[Json]:
    return [plain(option) | {"default": option.choices[0].id} for option in options]


def _module(module: Module) -> ModuleInfo:
    return ModuleInfo.model_validate(vars(module) | {"options": _options(module.options)})


@router.get("/systems")
def systems(site: CurrentSite) -> list[SystemInfo]:
    """The games, with their options, modules and scenarios."""
    library = site.resolver.library
    return [
        SystemInfo(
            id=game_id,
            name=game.system.name,
            options=_options(game.system.options),
            modules=[_module(each) for each in game.modules.values()],
            scenarios=[ScenarioInfo(**plain(scenario)) for scenario in library.scenarios_of(game_id)],
        )
        for game_id, game in library.games.items()
    ]


@router.get("/rules/{rule_id}")
def rule(site: CurrentSite, rule_id: str) -> RuleInfo:
    """A rule that the resolver enforces."""
    cited = site.resolver.library.rules.get(rule_id)
    if cited is None:
        raise NotFound(f"Sandtable enforces no rule {rule_id!r}. The rules pages list those that it does.")
    return RuleInfo(**plain(cited.rule), module=cited.module, system=cited.system)


@router.post("/odds/{calculator}")
def odds(site: CurrentSite, calculator: str, parameters: Annotated[Json, Body()]) -> Odds:
    """The chance of each outcome. A refusal lists the calculator's parameters."""
    library = site.resolver.library
    if calculator not in library.calculators:
        raise NotFound(f"There is no calculator {calculator!r}. Use {listing(library.calculators)}.")
    return Odds(
        exact=library.calculators[calculator][1].exact, outcomes=dict(calculate(library, calculator, parameters))
    )
