"""Calling subscribers after each change, in order, even when a subscriber changes the table again."""

from collections import deque
from collections.abc import Callable

from engine.events import Event, seen_by
from engine.library import views
from engine.library.position import Position
from engine.library.views import SeenEvent, View

Subscriber = Callable[[View, list[SeenEvent]], object]


class Subscribers:
    def __init__(self) -> None:
        self._all: dict[object, tuple[Subscriber, str | None]] = {}
        self._pending: deque[tuple[object, Position, list[Event]]] = deque()
        self._is_notifying = False

    def add(self, subscriber: Subscriber, viewer: str | None) -> Callable[[], None]:
        token = object()
        self._all[token] = (subscriber, viewer)

        def unsubscribe() -> None:
            self._all.pop(token, None)

        return unsubscribe

    def notify(self, position: Position, events: list[Event]) -> None:
        self._pending.extend((token, position, events) for token in self._all)
        if self._is_notifying:
            return
        self._is_notifying = True
        failures = []
        try:
            while self._pending:
                try:
                    self._notify_one(*self._pending.popleft())
                except Exception as failure:
                    failures.append(failure)
        finally:
            self._is_notifying = False
        # Failures are raised as a group, so that a subscriber's PokerError is not mistaken for a refusal of the change.
        if failures:
            raise ExceptionGroup("The table has changed, but a subscriber failed", failures)

    def _notify_one(self, token: object, position: Position, events: list[Event]) -> None:
        if token in self._all:
            subscriber, viewer = self._all[token]
            subscriber(views.view(position, viewer), views.events(seen_by(viewer, events), position.latest))
