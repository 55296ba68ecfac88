import pytest

from engine.errors import BrokenInvariant
from engine.records import replace
from engine.table import audit
from tests.engine.table.driver import TableDriver

TABLE = TableDriver("AB.").deal().table
A = TABLE.seat(0)


@pytest.mark.parametrize(
    ("after", "complaint"),
    [
        (TABLE.with_seat(0, replace(A, top_up=1)), "should hold 2000 chips and holds 2001"),
        (TABLE.with_seat(2, replace(A, player="B", top_up=-990)), "twice"),
        (TABLE.with_seat(0, replace(A, stack=-1)), "negative"),
        (TABLE.with_seat(0, None).with_seat(2, replace(A, stack=995)), "lost their seat"),
        (replace(TABLE, clock=None), "waiting for nothing"),
    ],
)
def test_the_audit_notices(after, complaint):
    with pytest.raises(BrokenInvariant, match=complaint):
        audit(TABLE, after, [])
