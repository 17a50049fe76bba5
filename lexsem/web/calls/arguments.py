"""The bounds of what a call takes."""

from typing import Annotated

from msgspec import Meta

Count = Annotated[int, Meta(ge=0, le=100_000)]
Position = Annotated[int, Meta(ge=0, le=2**53)]
Term = Annotated[str, Meta(max_length=1000)]
Where = tuple[str, ...]
