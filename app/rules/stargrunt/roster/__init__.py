"""Building a force: squads, vehicles of one's own design, and batteries."""

from app.engine.forces import Roster
from app.rules.stargrunt.roster.appraisal import appraise
from app.rules.stargrunt.roster.cards import cards
from app.rules.stargrunt.roster.enlisting import enlist
from app.rules.stargrunt.roster.rows import ready_made, rows_of
from app.rules.stargrunt.roster.tables import tables

ROSTER = Roster(tables=tables, ready_made=ready_made, appraise=appraise, cards=cards, enlist=enlist, rows_of=rows_of)
