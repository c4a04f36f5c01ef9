from typing import SupportsIndex

from numpy.typing import ArrayLike

from variates._types import Draws, DType, Out, Size

class ChoiceMethods:
    def choice(
        self,
        a: ArrayLike,
        size: Size | None = None,
        replace: bool = True,
        p: ArrayLike | None = None,
        axis: SupportsIndex = 0,
        shuffle: bool = True,
        *,
        dtype: DType = None,
        out: Out = None,
    ) -> Draws: ...
    def categorical(
        self,
        weights: ArrayLike,
        size: Size | None = None,
        log: bool = False,
        *,
        dtype: DType = None,
        out: Out = None,
    ) -> Draws: ...
