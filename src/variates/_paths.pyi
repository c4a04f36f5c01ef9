from numpy.typing import ArrayLike

from variates._types import Draws, DType, Out, Size

class PathMethods:
    def brownian(
        self,
        times: ArrayLike,
        start: ArrayLike = 0.0,
        drift: ArrayLike = 0.0,
        sigma: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DType = None,
        out: Out = None,
    ) -> Draws: ...
    def geometric_brownian(
        self,
        times: ArrayLike,
        start: ArrayLike,
        drift: ArrayLike,
        sigma: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DType = None,
        out: Out = None,
    ) -> Draws: ...
