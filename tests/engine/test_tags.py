"""Where name tags are pinned on a free-measure table."""

from app.engine.page import tags
from app.engine.page.counters import Badge, Counter
from app.engine.page.layout import INCHES, Layout


def test_a_tag_does_not_jump_over_the_rank_in_front(library):
    layout = Layout(library.lay_out("cape-sorrel").setup.table, INCHES)

    def rank(name, y, **fields):
        stands = [layout.xy((x, y)) for x in (26, 34)]
        return Counter(id=name, name=name, label=name, army=0, at=(30, y), models=[], stands=stands, girth=20, **fields)

    # The rear rank is on the baseline, so there is no room under it.
    rear, front = rank("Rear", 1, badges=[Badge("plain", "+6", "carrying")]), rank("Front", 2.6)
    tags.pin(layout, [rear, front], [])
    assert rear.tag[1] > front.stands[0][1]
