from numpy.typing import ArrayLike

from variates._types import Draws, DType, Out, Size

class UniformMethods:
    def random(self, size: Size | None = None, dtype: DType = None, out: Out = None) -> Draws: ...
    def open_uniform(
        self, size: Size | None = None, *, dtype: DType = None, out: Out = None
    ) -> Draws: ...
    def uniform(
        self,
        low: ArrayLike = 0.0,
        high: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DType = None,
        out: Out = None,
    ) -> Draws: ...
