from typing import Any, SupportsIndex

from numpy.typing import ArrayLike, NDArray

from variates._types import DType, Out

class ShuffleMethods:
    def shuffle(self, x: Any, axis: SupportsIndex = 0) -> None: ...
    def permutation(
        self, x: ArrayLike, axis: SupportsIndex = 0, *, dtype: DType = None, out: Out = None
    ) -> NDArray[Any]: ...
    def permuted(
        self, x: ArrayLike, *, axis: SupportsIndex | None = None, out: Out = None
    ) -> NDArray[Any]: ...
