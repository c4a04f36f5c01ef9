// Laws whose variate is a row. A row of length k reads k words.
#pragma once
#include "rows/rows.h"

// `law` is standard_gamma and `log_law` is log_gamma.
extern const vr_row_law vr_dirichlet;
// `law` is binomial.
extern const vr_row_law vr_multinomial;
// `law` is hypergeometric. The totals and `trials` must have been checked.
extern const vr_row_law vr_multivariate_hypergeometric;
// `law` is normal, and the parameter is the mean.
extern const vr_row_law vr_multivariate_normal;
