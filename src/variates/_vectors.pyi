from numpy.typing import ArrayLike

from variates._types import Draws, DType, Out, Size

class VectorMethods:
    def dirichlet(
        self, alpha: ArrayLike, size: Size | None = None, *, dtype: DType = None, out: Out = None
    ) -> Draws: ...
    def multinomial(
        self,
        n: ArrayLike,
        pvals: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DType = None,
        out: Out = None,
    ) -> Draws: ...
    def multivariate_hypergeometric(
        self,
        colors: ArrayLike,
        nsample: ArrayLike,
        size: Size | None = None,
        method: str = "marginals",
        *,
        dtype: DType = None,
        out: Out = None,
    ) -> Draws: ...
    def multivariate_normal(
        self,
        mean: ArrayLike,
        cov: ArrayLike,
        size: Size | None = None,
        check_valid: str = "warn",
        tol: float = 1e-8,
        *,
        method: str = "svd",
        dtype: DType = None,
        out: Out = None,
    ) -> Draws: ...
