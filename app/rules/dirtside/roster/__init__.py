"""Building a force: units, their elements, and vehicles of one's own design."""

from app.engine.forces import Roster
from app.rules.dirtside.roster.appraisal import appraise
from app.rules.dirtside.roster.cards import cards
from app.rules.dirtside.roster.enlisting import enlist
from app.rules.dirtside.roster.rows import ready_made, rows_of
from app.rules.dirtside.roster.tables import tables

ROSTER = Roster(tables=tables, ready_made=ready_made, appraise=appraise, cards=cards, enlist=enlist, rows_of=rows_of)
