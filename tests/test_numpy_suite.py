"""The Generator tests that ship inside NumPy, on ours."""

import os
import re
import subprocess
import sys

from support.numpy_suite import MODULES


def test_numpys_own_tests_pass(tmp_path, monkeypatch, request):
    monkeypatch.setenv("PYTHONPATH", str(request.path.parent), prepend=os.pathsep)
    options = ["-q", "--tb=short", "-p", "support.numpy_suite", "-p", "no:cacheprovider"]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", *options, "--pyargs", *MODULES],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout
    assert int(re.search(r"(\d+) passed", result.stdout)[1]) > 700
    assert "xfailed" in result.stdout  # so it was our class that ran
