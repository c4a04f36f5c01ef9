"""Older NumPy gives a bit generator a plain lock, but a draw may be made inside `Stream.held`."""

import threading
from typing import Any
from weakref import WeakValueDictionary

_PLAIN = type(threading.Lock())


class _Reentrant:
    def __init__(self, lock: Any) -> None:
        self._lock, self._owner, self._depth = lock, 0, 0

    def acquire(self, blocking: bool = True) -> bool:
        if self._owner != threading.get_ident():
            if not self._lock.acquire(blocking):
                return False
            self._owner = threading.get_ident()
        self._depth += 1
        return True

    def release(self, *exception: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._owner = 0
            self._lock.release()

    __enter__, __exit__ = acquire, release

    def _at_fork_reinit(self) -> None:
        self._lock._at_fork_reinit()
        self._owner = self._depth = 0


_wrappers: WeakValueDictionary[int, _Reentrant] = WeakValueDictionary()


def reentrant(lock: Any) -> Any:
    """`lock`, or the one re-entrant wrapper that all its users share."""
    return _wrappers.setdefault(id(lock), _Reentrant(lock)) if type(lock) is _PLAIN else lock
