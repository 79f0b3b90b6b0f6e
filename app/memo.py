"""HTML that is costly to render and is asked for again and again."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable


class Memo:
    """Keeps the most recently made. A key must name everything that its HTML depends on, the viewer included."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: OrderedDict[Hashable, str] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, key: Hashable, caller: Callable[[], str]) -> str:
        """`caller` renders it. It has that name so that a template can use this in a call block."""
        if (html := self._kept.get(key)) is None:
            html = caller()
            with self._lock:
                self._kept[key] = html
                if len(self._kept) > self._most:
                    self._kept.popitem(last=False)
        return html
