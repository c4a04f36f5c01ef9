"""Benchmark rows as Markdown tables."""

import math
from collections.abc import Iterable, Sequence
from statistics import geometric_mean
from typing import NamedTuple

from cases import CASES

LIBRARIES = ["variates", "numpy", "scipy", "randompack", "mkl_random"]
COLUMNS = ["method", "interface", *LIBRARIES, "× NumPy", "× fastest"]
CLASSICAL = {case.name for case in CASES if "classical" in case.tags}


def figure(x: float) -> str:
    digits = 2 if x < 10 else 1 if x < 100 else 0
    return f"{x:.{digits}f}" if math.isfinite(x) else ""


class Row(NamedTuple):
    method: str
    interface: str
    ns: dict[str, float]  # by library

    @property
    def over_numpy(self) -> float:
        return self.ns.get("numpy", math.nan) / self.ns["variates"]

    @property
    def over_fastest(self) -> float:
        peers = [time for name, time in self.ns.items() if name != "variates"]
        return min(peers, default=math.inf) / self.ns["variates"]

    def cells(self) -> list[str]:
        times = [self.ns.get(name, math.nan) for name in LIBRARIES]
        return [
            self.method,
            self.interface,
            *map(figure, [*times, self.over_numpy, self.over_fastest]),
        ]


def markdown(head: Sequence[str], body: Iterable[Sequence[str]]) -> str:
    lines = [head, *body]
    widths = [max(len(line[j]) for line in lines) for j in range(len(head))]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)


def table(rows: list[Row]) -> str:
    return markdown(COLUMNS, (row.cells() for row in rows))


def summary(rows: list[Row]) -> str:
    """For each interface, over the default methods: geometric means, and the worst ratios."""
    body = []
    for interface in dict.fromkeys(row.interface for row in rows):
        own = [row for row in rows if row.interface == interface and row.method not in CLASSICAL]
        cells = [interface, str(len(own))]
        for ratios in ([r.over_numpy for r in own], [r.over_fastest for r in own]):
            known = [ratio for ratio in ratios if math.isfinite(ratio)] or [math.nan]
            cells += [figure(geometric_mean(known)), figure(min(known))]
        body.append(cells)
    return markdown(["interface", "rows", "× NumPy", "least", "× fastest peer", "least"], body)
