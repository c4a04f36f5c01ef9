"""Rewrites the laws' declarations in include/variates/capi.pxd from law_list.h."""

import re
import textwrap
from pathlib import Path

INCLUDE = Path(__file__).resolve().parent.parent / "include" / "variates"
PXD = INCLUDE / "capi.pxd"
MARKER = "    # The rest is written by tools/generate_pxd.py.\n"


def declaration(result: str, name: str, parameters: list[str]) -> str:
    start, inside = f'    {result} {name} "variates_{name}"(', ", ".join(parameters)
    if len(start + inside) < 100:
        return f"{start}{inside})\n"
    inside = textwrap.fill(inside, 100, initial_indent=" " * 8, subsequent_indent=" " * 8)
    return f"{start}\n{inside}\n    )\n"


def pxd_text() -> str:
    laws = (INCLUDE / "law_list.h").read_text(encoding="utf-8")
    rows = [re.findall(r"\w+", row) for row in re.findall(r"X\d\((.*?)\)", laws, re.DOTALL)]
    text = PXD.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER + "    enum:\n"
    text += "".join(f'        LAW_{name} "VARIATES_LAW_{name}"\n' for name, *_ in rows)
    for name, result, *rest in rows:
        parameters = ["stream *s", *map(" ".join, zip(rest[::2], rest[1::2], strict=True))]
        text += "\n" + declaration(result, name, parameters)
        text += declaration("int", f"fill_{name}", [*parameters, "size_t size", f"{result} *out"])
    return text


if __name__ == "__main__":
    PXD.write_text(pxd_text(), encoding="utf-8")
