"""How the C core is compiled. setup.py and the stand-alone checks of the core share this."""

import os
import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
CORE = ROOT / "src" / "core"

# Best first.
TARGETS = {"x86_64": ["avx512", "avx2", "scalar"], "aarch64": ["neon", "scalar"]}

# No contraction: the same bits everywhere need FMA only where it is written.
GNU_FLAGS = [
    "-std=c11",
    os.environ.get("VARIATES_OPTIMIZE", "-O3"),
    "-ffp-contract=off",
    "-fno-math-errno",
    "-fno-trapping-math",
    "-fno-strict-aliasing",
    "-fvisibility=hidden",
    "-g0",
]
GNU_WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Wno-unused-parameter"]
GNU_WARNINGS += ["-Wno-missing-field-initializers", "-Werror"]
AVX2 = ["-mavx2", "-mfma", "-mbmi", "-mbmi2", "-mpopcnt"]
AVX512 = [f"-mavx512{part}" for part in ("f", "dq", "bw", "vl", "ifma", "vbmi2")]
GNU_X86_FLAGS = {"avx512": AVX2 + AVX512, "avx2": AVX2, "single": AVX2}

MSVC_FLAGS = ["/std:c11", "/O2", "/fp:precise"]
MSVC_X86_FLAGS = {"avx512": ["/arch:AVX512"], "avx2": ["/arch:AVX2"], "single": ["/arch:AVX2"]}


class Unit(NamedTuple):
    source: Path
    target: str  # "common" for what is compiled once
    flags: list[str]


def architecture(platform: str) -> str:
    """From a machine name or a platform tag."""
    if re.search("x86.64|amd64", platform, re.IGNORECASE):
        return "x86_64"
    return "aarch64" if re.search("aarch64|arm64", platform, re.IGNORECASE) else platform


def targets(arch: str) -> list[str]:
    return TARGETS.get(arch, ["scalar"])


def kernel_files() -> list[Path]:
    return sorted((CORE / "distributions").glob("*.c"))


def units(arch: str, msvc: bool = False) -> list[Unit]:
    base = MSVC_FLAGS if msvc else GNU_FLAGS
    extra = {} if arch != "x86_64" else MSVC_X86_FLAGS if msvc else GNU_X86_FLAGS
    per_target = [CORE / "target.c", CORE / "subset.c", *sorted(CORE.glob("engine/*_block.c"))]
    sources = {target: per_target + kernel_files() for target in targets(arch)}
    if arch in TARGETS:
        sources["single"] = kernel_files()
    sources["common"] = sorted(set(CORE.rglob("*.c")) - set(sources["scalar"]))
    return [
        Unit(path, target, [*base, *extra.get(target, []), f"-DVR_TARGET_{target}"])
        for target, paths in sources.items()
        for path in paths
    ]


def laws_in(source: str) -> list[str]:
    return re.findall(r"^VR_LAW\((\w+)", source, re.MULTILINE)


def write_registry(folder: Path, arch: str) -> None:
    """List the targets and every VR_LAW for dispatch.c."""
    laws = [law for path in kernel_files() for law in laws_in(path.read_text(encoding="utf-8"))]
    text = "#define VR_FOR_TARGETS(X) " + " ".join(f"X({t})" for t in targets(arch)) + "\n"
    text += "#define VR_FOR_LAWS(X, target) " + " ".join(f"X({n}, target)" for n in laws) + "\n"
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "registry.h"
    if not path.exists() or path.read_text() != text:
        path.write_text(text)
