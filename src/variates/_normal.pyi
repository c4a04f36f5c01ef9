from numpy.typing import ArrayLike

from variates._types import Draws, DType, Out, Size

class NormalMethods:
    def standard_normal(
        self,
        size: Size | None = None,
        dtype: DType = None,
        out: Out = None,
        *,
        method: str = "ziggurat",
    ) -> Draws: ...
    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DType = None,
        out: Out = None,
        method: str = "ziggurat",
    ) -> Draws: ...
    def standard_exponential(
        self,
        size: Size | None = None,
        dtype: DType = None,
        method: str = "ziggurat",
        out: Out = None,
    ) -> Draws: ...
    def exponential(
        self,
        scale: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DType = None,
        out: Out = None,
        method: str = "ziggurat",
    ) -> Draws: ...
