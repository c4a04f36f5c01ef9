"""The format number in every pickle, so that later releases can open what this one stores."""

from typing import Any

FORMAT = 1


def check_format(stored: dict[str, Any], what: str) -> None:
    if stored["format"] > FORMAT:
        raise ValueError(
            f"this {what} was stored in format {stored['format']} by a newer variates, "
            f"and this one reads up to format {FORMAT}"
        )
