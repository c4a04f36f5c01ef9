HOME_PAGES: dict[int, int]
LAYOUT: dict[str, int]
ADDRESSES: dict[str, int]
REFUSALS: dict[int, type[Exception]]

class TableView:
    sampler: object
    integer: bool
    def __init__(self, sampler: object) -> None: ...
