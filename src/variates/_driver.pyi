from typing import Any

from numpy.typing import ArrayLike, DTypeLike, NDArray

from variates._generator import Generator
from variates._laws import Law
from variates._types import Size

def sample(
    generator: Generator,
    law: Law,
    *params: ArrayLike,
    size: Size | None = None,
    dtype: DTypeLike | None = None,
    out: Any = None,
) -> Any: ...
def from_words(
    law: Law,
    words: ArrayLike,
    *params: ArrayLike,
    dtype: DTypeLike | None = None,
    out: Any = None,
    threads: int | None = 1,
) -> NDArray[Any]: ...
