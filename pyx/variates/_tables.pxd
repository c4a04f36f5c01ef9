# A sampler that is wholly a C table keeps it in its `_table` attribute; in others that is None.
# Its `c` is the law, and its `table` the pointer to hand to the law's kernel or `draw_one`.
from variates._laws cimport Law

ctypedef Law Table
