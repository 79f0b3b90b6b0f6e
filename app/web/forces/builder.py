"""The builder. Every change is saved at once, and answered with the page as it then stands."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from msgspec.structs import replace
from starlette.datastructures import FormData

from app.engine.errors import Refusal
from app.library.drafting import Draft, Parts, blank_row
from app.shelf.forces import Kept
from app.site import CurrentSite, Site
from app.web.browsers import shelf_key
from app.web.forces.fields import read_row, row_form
from app.web.forces.library import ONE, Text, cards_page
from app.web.rendering import page, redirect

router = APIRouter(prefix="/forces")


async def _form(request: Request) -> FormData:
    return await request.form()


def _own(request: Request, site: CurrentSite, force_id: str, revision: Annotated[int, Form()]) -> Kept:
    return site.forces.to_change(shelf_key(request, site), force_id, revision)


Posted = Annotated[FormData, Depends(_form)]
Own = Annotated[Kept, Depends(_own)]


def _draft(site: Site, kept: Kept) -> Draft:
    return Draft(site.resolver.library.builder(kept.force.game), kept.force)


def _saved(request: Request, site: Site, kept: Kept, draft: Draft, query: str) -> Response:
    site.forces.amend(shelf_key(request, site), kept, draft.force)
    return redirect(request, f"/forces/{kept.id}{query}")


@router.get(ONE)
def builder(
    request: Request, site: CurrentSite, force_id: str, table: str = "", row: int = -1, show: str = ""
) -> Response:
    """`table` and `row` are what is being edited; a `table` alone is one being added to. A visitor sees the cards."""
    kept = site.forces.get(shelf_key(request, site), force_id)
    if not kept.is_mine:
        return cards_page(site, kept)
    draft = _draft(site, kept)
    tables = {key: each for key, each in draft.builder.tables.items() if not each.parent}
    if not (table or show or kept.force.tables):
        table = next(iter(tables))
    appraisal, chosen = draft.builder.appraise(kept.force), tables.get(table)
    return page(
        "forces/builder.html",
        kept=kept,
        origin=site.origin,
        first_scenario=site.resolver.library.scenarios_of(kept.force.game)[0],
        builder=draft.builder,
        tables=tables.values(),
        appraisal=appraisal,
        faults=[(fault, draft.owner(fault.table, fault.row)) for fault in appraisal.faults],
        cards={(card.table, card.row): card for card in draft.builder.cards(kept.force)},
        chosen=chosen,
        form=row_form(draft, appraisal, table, row) if chosen and 0 <= row < len(draft.rows[table]) else None,
        is_focused=bool(chosen or show),
    )


@router.post(f"{ONE}/details")
def details(
    request: Request, site: CurrentSite, kept: Own, form: Posted, name: Text = "", notes: Text = ""
) -> Response:
    force = replace(kept.force, name=name, notes=notes, modules=tuple(map(str, form.getlist("module"))))
    return _saved(request, site, kept, Draft(site.resolver.library.builder(force.game), force), "?show=details")


@router.post(f"{ONE}/add")
def add(request: Request, site: CurrentSite, kept: Own, table: Text = "", ready_made: Text = "") -> Response:
    draft = _draft(site, kept)
    table, row = draft.add_ready_made(ready_made) if ready_made else (table, draft.add_blank(table))
    return _saved(request, site, kept, draft, f"?table={table}&row={row}")


@router.post(f"{ONE}/rows/{{table}}/{{row}}")
def change_row(
    request: Request, site: CurrentSite, kept: Own, form: Posted, table: str, row: int, do: Text = ""
) -> Response:
    """`do` is the button that was pressed, if any."""
    draft = _draft(site, kept)
    if do == "remove":
        draft.remove(table, row)
        return _saved(request, site, kept, draft, "")
    cells, parts = read_row(draft, table, row, form)
    if do not in ("", "copy", "up"):
        _change_parts(draft, parts, do)
    draft.put(table, row, cells, parts)
    row = draft.copy(table, row) if do == "copy" else draft.move_up(table, row) if do == "up" else row
    return _saved(request, site, kept, draft, f"?table={table}&row={row}")


def _change_parts(draft: Draft, parts: Parts, do: str) -> None:
    """Such as `add.figures`, `drop.figures.2` and `up.figures.2`."""
    match do.split("."):
        case ["add", table] if table in parts:
            parts[table].append(blank_row(draft.builder.table(table)))
        case ["drop" | "up" as verb, table, number] if number in map(str, range(len(parts.get(table, ())))):
            part = parts[table].pop(int(number))
            if verb == "up":
                parts[table].insert(max(0, int(number) - 1), part)
        case _:
            raise Refusal("That is not in this force any more. Reload it.")
