"""Time every method through every interface beside its peers, worst ratio first.

Needs an otherwise idle machine. `pip install ".[bench]"` adds the peers and tools.
"""

import argparse
import csv
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from cases import CASES
from interfaces import INTERFACES, LARGE, time_case
from report import COLUMNS, Row, summary, table

import variates


def measure(methods: str, interfaces: str, source: np.random.Generator) -> Iterator[Row]:
    for case in CASES:
        for way in INTERFACES:
            if (
                re.fullmatch(methods, case.name)
                and re.fullmatch(interfaces, way.name)
                and way.suits(case)
            ):
                varied = (
                    (case.choosers or case.setup) and way.params == "scalar" and way.size != LARGE
                )
                times = [time_case(case, way, source) for _ in range(5 if varied else 1)]
                libraries = set.intersection(*map(set, times))
                ns = {name: geometric_mean(t[name] for t in times) for name in libraries}
                yield Row(case.name, way.name, ns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--methods", default=".*", help="a regular expression")
    parser.add_argument("--interfaces", default=".*", help="a regular expression")
    parser.add_argument("--seed", type=int, help="for the parameters; fresh by default")
    parser.add_argument("--csv", type=Path, help="also write the rows here")
    arguments = parser.parse_args()
    seed = np.random.SeedSequence(arguments.seed).entropy % 10**9
    np.seterr(all="ignore")  # peers overflow float32, and leave a density's domain
    rows = []
    for row in measure(arguments.methods, arguments.interfaces, np.random.default_rng(seed)):
        rows.append(row)
        if sys.stderr.isatty():
            print(f"{row.method}, {row.interface}".ljust(70), end="\r", file=sys.stderr)
    by_interface = summary(rows)
    rows.sort(key=lambda row: row.over_fastest)
    print(f"{variates.cpu_target()}; seed {seed}; ns a value\n\n{table(rows)}\n\n{by_interface}")
    if arguments.csv:
        with arguments.csv.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([COLUMNS, *(r.cells() for r in rows)])


if __name__ == "__main__":
    main()
