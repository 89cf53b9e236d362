"""What an app may be called."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from decisis.core.shapes import Problem, invalid
from decisis.core.tabular.texts import tidy
from decisis.features.apps.catalog import UUID


def _visible(name: str) -> str:
    if not tidy(name):
        raise ValueError("should not be blank")
    return name


DisplayName = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(_visible)]
Description = Annotated[str, Field(max_length=2000)]

_SLUG = re.compile(r"[a-z0-9-]{3,60}")
_SIBLING_ROUTES = ("manifest", "from-url", "pickable-clients", "pickable-resources")


def check_slug(slug: str) -> None:
    if not _SLUG.fullmatch(slug):
        raise invalid("invalid_slug", [Problem("slug", "should be 3 to 60 characters of a-z, 0-9 and '-'.")])
    if slug in _SIBLING_ROUTES or UUID.fullmatch(slug):
        raise invalid("invalid_slug", [Problem("slug", f"'{slug}' would be read as a route or an id.")])
