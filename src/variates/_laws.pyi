def cpu_target() -> str: ...
def cpu_targets() -> tuple[str, ...]: ...

class Law:
    method: str
    names: tuple[str, ...]
    def __init__(
        self,
        c_name: str,
        method: str | None = None,
        names: tuple[str, ...] | None = None,
        otherwise: Law | None = None,
    ) -> None: ...
