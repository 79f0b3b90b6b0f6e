"""Building a team: characters, their arms, their mounts and their vehicles."""

from app.engine.forces import Roster
from app.rules.shadowrun.roster.appraisal import appraise
from app.rules.shadowrun.roster.cards import cards
from app.rules.shadowrun.roster.enlisting import enlist
from app.rules.shadowrun.roster.rows import ready_made, rows_of
from app.rules.shadowrun.roster.tables import tables

ROSTER = Roster(tables=tables, ready_made=ready_made, appraise=appraise, cards=cards, enlist=enlist, rows_of=rows_of)
