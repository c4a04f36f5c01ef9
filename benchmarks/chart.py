"""Draw the 65,536-value rows of a CSV from run.py: python benchmarks/chart.py rows.csv chart.png"""

import csv
import sys
from pathlib import Path

import matplotlib.pyplot as plt
from report import CLASSICAL

MARKS = {
    "numpy": ("NumPy", "o", "#777777"),
    "scipy": ("SciPy", "v", "#777777"),
    "mkl_random": ("mkl_random", "s", "#E69F00"),
    "randompack": ("randompack", "^", "#009E73"),
    "variates": ("variates", "D", "#0060B0"),
}

with Path(sys.argv[1]).open(encoding="utf-8") as file:
    rows = [
        row
        for row in csv.DictReader(file)
        if row["interface"] == "65,536" and row["method"] not in CLASSICAL
    ]
rows.sort(key=lambda row: -float(row["variates"]))

figure, axes = plt.subplots(figsize=(8, 0.19 * len(rows) + 1), layout="constrained")
for library, (label, marker, colour) in MARKS.items():
    points = [(float(row[library]), i) for i, row in enumerate(rows) if row[library]]
    axes.plot(*zip(*points, strict=True), marker, color=colour, markersize=4.5, label=label)
axes.set_yticks(range(len(rows)), [row["method"] for row in rows], fontsize=8)
axes.set(xscale="log", ylim=(-1, len(rows)))
axes.set_xlabel("ns a value, for 65,536 values on one thread (less is better)")
axes.xaxis.set_major_formatter("{x:g}")
axes.grid(alpha=0.25)
axes.legend(loc="upper right")
figure.savefig(sys.argv[2], dpi=100)
