import builtins
from typing import SupportsIndex

from numpy.typing import ArrayLike

from variates._types import Draws, DType, Out, Size

class IntegerMethods:
    def integers(
        self,
        low: ArrayLike,
        high: ArrayLike | None = None,
        size: Size | None = None,
        dtype: DType = None,
        endpoint: bool = False,
        *,
        out: Out = None,
    ) -> Draws: ...
    def bytes(self, length: SupportsIndex) -> builtins.bytes: ...
