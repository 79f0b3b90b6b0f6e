import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.changes import Changes, apply, between
from app.engine.state import Asked, Flow, Marker, Progress, Result, Setup
from tests.support.toy import Scout, ToyGame

IDS, SMALL = st.sampled_from("abcde"), st.integers(0, 2)


def by_id(records):
    return st.lists(records, max_size=5).map(lambda each: dict(sorted({one.id: one for one in each}.items())))


GAMES = st.builds(
    ToyGame,
    setup=st.just(Setup(scenario="toy", name="Toy", sides=())),
    progress=st.builds(Progress, turn=SMALL),
    units=by_id(st.builds(Scout, id=IDS, name=IDS, side=IDS, at=SMALL)),
    markers=by_id(st.builds(Marker, id=IDS, kind=IDS, label=IDS)),
    modules=st.dictionaries(IDS, st.dictionaries(IDS, IDS, max_size=1)).map(lambda each: dict(sorted(each.items()))),
    flow=st.sampled_from([Flow(), Flow(asked=(Asked("a", "wait"),))]),
    result=st.sampled_from([None, Result(None, "Drawn."), Result("a", "Won.")]),
)


@settings(max_examples=150, deadline=None, database=None, derandomize=True)
@given(GAMES, GAMES)
def test_stored_changes_turn_one_game_into_the_other_in_order_of_id(before, after):
    changes = msgspec.json.decode(msgspec.json.encode(between(before, after)), type=Changes[Progress, Scout])
    assert msgspec.json.encode(apply(before, changes)) == msgspec.json.encode(after)
    assert all(before.units.get(key) != unit for key, unit in changes.units.items())
    assert between(after, after) == Changes()
