"""The HTML templates in data/. They escape whatever they are given."""

from functools import cache
from pathlib import Path

import jinja2

from lexsem import __version__

DATA = Path(__file__).with_name("data")


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(DATA),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": "{:,}".format, "percent": "{:.1%}".format}
    environment.globals["version"] = __version__
    return environment
