"""Makes any box of a call's array alone, with the values that the whole call gives there."""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from variates import _bit_generators
from variates._boxes import box_words, is_paired, state_after
from variates._driver import from_words, sample
from variates._generator import Generator, default_rng
from variates._laws import Law

if TYPE_CHECKING:
    from variates.samplers._base import Sampler


class Box(NamedTuple):
    """A part of an array of the given shape, whose first element begins at `state`."""

    state: dict[str, Any]
    shape: tuple[int, ...]
    start: tuple[int, ...]
    extent: tuple[int, ...]

    def generator(self, law: Law) -> Generator | None:
        """One at the box's first element, if an ordinary call can make the box from there."""
        long_axis = next((j for j, n in enumerate(self.extent) if n > 1), len(self.shape))
        first = sum(i * math.prod(self.shape[j + 1 :]) for j, i in enumerate(self.start))
        has_gaps = self.extent[long_axis + 1 :] != self.shape[long_axis + 1 :]
        if self.shape and (has_gaps or (is_paired(law) and first % 2)):
            return None
        bit_generator = getattr(_bit_generators, self.state["bit_generator"])(0)
        bit_generator.state = state_after(self.state, law, first)
        return Generator(bit_generator, threads=1)

    def words(self, law: Law) -> NDArray[np.uint64]:
        return box_words(self.state, law, self.shape, self.start, self.extent)

    def is_odd(self) -> NDArray[np.bool_]:
        """Whether each element's place in the whole array is odd."""
        odd = np.zeros((), bool)
        for n, first, length in zip(self.shape, self.start, self.extent, strict=True):
            odd = (odd & bool(n % 2))[..., None] ^ (np.arange(first, first + length) % 2 == 1)
        return odd


def law_part(box: Box, c_name: str, method: str, dtype: Any, *params: Any) -> NDArray[Any]:
    law = Law(c_name, method)
    if c_name.startswith("integers"):
        params = (
            *closed_bounds(params[0], params[1], params[2], dtype),
            1,
            int(dtype != np.uint64),
        )
    if generator := box.generator(law):
        return sample(generator, law, *params, size=box.extent, dtype=dtype)  # type: ignore[no-any-return]

    words = box.words(law)
    if is_paired(law):
        both = from_words(law, words, *(np.expand_dims(p, -1) for p in params), dtype=dtype)
        return np.where(box.is_odd(), both[..., 1], both[..., 0])
    if c_name == "integers_wide":
        flat = [np.broadcast_to(p, box.extent).ravel() if np.ndim(p) else p for p in params]
        return from_words(law, words, *flat, dtype=dtype).reshape(box.extent)
    if c_name == "random_float32":
        law, words = Law("random"), np.bitwise_and(words, np.uint64(0xFFFFFF << 40), out=words)
    in_place = words.view(dtype) if dtype.itemsize == words.itemsize else None
    return from_words(law, words, *params, dtype=dtype, out=in_place)


def sampler_part(box: Box, sampler: "Sampler", dtype: Any) -> NDArray[Any]:
    if generator := box.generator(Law("word")):
        return sampler.sample(box.extent, rng=generator, dtype=dtype)  # type: ignore[no-any-return]
    words = box.words(Law("word")).ravel()
    result = np.empty((words.size, *sampler._item_shape), dtype)
    with np.errstate(all="ignore"):
        for first in range(0, words.size, sampler._block):
            block = slice(first, first + sampler._block)
            result[block] = sampler._from_words(words[block])
    return result.reshape(box.extent + sampler._item_shape)


def closed_bounds(low: Any, high: Any, endpoint: bool, dtype: Any) -> tuple[Any, Any]:
    """The least and greatest value of `integers`, as 64-bit patterns. It checks them."""
    low, high, rng = np.asarray(low), np.asarray(high), default_rng(0)
    if low.dtype.kind in "iub" and high.dtype.kind in "iub" and (low < high).all():
        for extreme in (np.min, np.max) if low.size and high.size else ():
            rng.integers(extreme(low), extreme(high), None, dtype, endpoint)
    else:
        rng.integers(low, high, None, dtype, endpoint)
    first, last = _pattern(low), np.subtract(_pattern(high), np.uint64(not endpoint))
    wide = np.uint64 if dtype == np.uint64 else np.int64
    return first.view(wide), np.asarray(last).view(wide)


def _pattern(bound: NDArray[Any]) -> NDArray[np.uint64]:
    if bound.dtype.kind == "f" and (abs(bound) < 2.0**63).all():
        bound = bound.astype(np.int64)
    elif bound.dtype.kind in "fO":
        bound = np.array([int(x) % 2**64 for x in bound.flat], np.uint64).reshape(bound.shape)
    return bound.astype(np.uint64)


def is_wide(low: Any, high: Any, endpoint: bool, dtype: Any) -> Any:
    """Where a range of `integers` needs two words."""
    first, last = closed_bounds(low, high, endpoint, dtype)
    return np.subtract(last.view(np.uint64), first.view(np.uint64)) >= 2**32
