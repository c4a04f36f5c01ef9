from collections.abc import Sequence
from typing import Any

from variates._listed_laws import ListedLaw

LAWS: dict[str, ListedLaw]
API: object

class StreamsKey:
    _key: Sequence[int]
    def _seed_of(self, index: int) -> list[int]: ...

class NumbaSupport:
    @property
    def _numba_type_(self) -> Any: ...
