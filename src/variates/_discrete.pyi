from numpy.typing import ArrayLike

from variates._types import Draws, DType, Out, Size

class DiscreteMethods:
    def bernoulli(
        self, p: ArrayLike, size: Size | None = None, *, dtype: DType = None, out: Out = None
    ) -> Draws: ...
    def binomial(
        self,
        n: ArrayLike,
        p: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DType = None,
        out: Out = None,
    ) -> Draws: ...
    def geometric(
        self, p: ArrayLike, size: Size | None = None, *, dtype: DType = None, out: Out = None
    ) -> Draws: ...
    def hypergeometric(
        self,
        ngood: ArrayLike,
        nbad: ArrayLike,
        nsample: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DType = None,
        out: Out = None,
    ) -> Draws: ...
    def logseries(
        self, p: ArrayLike, size: Size | None = None, *, dtype: DType = None, out: Out = None
    ) -> Draws: ...
    def negative_binomial(
        self,
        n: ArrayLike,
        p: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DType = None,
        out: Out = None,
    ) -> Draws: ...
    def poisson(
        self,
        lam: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DType = None,
        out: Out = None,
        method: str = "auto",
    ) -> Draws: ...
    def zipf(
        self, a: ArrayLike, size: Size | None = None, *, dtype: DType = None, out: Out = None
    ) -> Draws: ...
