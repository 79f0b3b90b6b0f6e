"""A game on a real table: what its page shows, as JSON. Its actions go to the usual route."""

from dataclasses import asdict

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.callers import CurrentVisit
from app.api.schemas import Json
from app.api.views import plain, question_json
from app.engine.views import view
from app.resolver import declaring, entries
from app.resolver.match import Match, Seat

router = APIRouter(prefix="/games/{game_id}", tags=["real table"])


class Declarable(BaseModel):
    id: str = Field(description='Post `{"type": "declare", "id": ...}`.')
    label: str
    group: str
    unit: str | None


class Playing(BaseModel):
    seat: str
    version: str = Field(description="Post an action with this version to act as this seat.")
    question: Json | None
    declarations: list[Declarable]


class Correctable(BaseModel):
    entry: int = Field(description='Post `{"type": "correct", "entry": ...}` with new `faces` or `values`.')
    asks: list[Json]
    answer: Json


class RealTableView(BaseModel):
    phase: str
    order: list[Json]
    cards: list[Json]
    playing: list[Playing] = Field(description="The caller's own seat or, for the referee, every player's.")
    correctable: list[Correctable]


@router.get("/real-table")
def read_real_table(visit: CurrentVisit) -> RealTableView:
    """Unit cards, the activation order, and what this seat can declare or correct."""
    match, seat = visit.match, visit.seat
    table, seen = declaring.real_table_of(match), view(match.game, seat.viewer)
    return RealTableView(
        **asdict(table.running(seen)),
        cards=[asdict(card) for card in table.cards(seen)],
        playing=[_playing(match, each) for each in declaring.acts_for(match, seat)],
        correctable=[
            Correctable(entry=each.number, asks=[plain(ask) for ask in question.asks], answer=each.answer)
            for each, question in entries.correctable(match, seat)
        ],
    )


def _playing(match: Match, seat: Seat) -> Playing:
    declarations = [
        Declarable(id=each.id, label=each.label, group=each.group, unit=each.unit)
        for each in declaring.open_to(match, seat)
    ]
    question = question_json(match, seat)
    return Playing(seat=seat.id, version=match.version(seat), question=question, declarations=declarations)
