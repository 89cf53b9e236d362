"""Documents as YAML that reads back to the same values."""

import io
from decimal import Decimal
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.representer import RoundTripRepresenter


class _Representer(RoundTripRepresenter):
    def ignore_aliases(self, data: Any) -> bool:
        return True


_Representer.add_representer(
    Decimal,
    lambda representer, number: representer.represent_scalar(
        f"tag:yaml.org,2002:{'int' if str(number).lstrip('-').isdigit() else 'float'}", str(number)
    ),
)


def as_yaml(document: Any) -> bytes:
    writer, text = YAML(pure=True), io.StringIO()
    writer.Representer, writer.width = _Representer, 4096
    writer.indent(mapping=2, sequence=4, offset=2)
    writer.dump(document, text)
    return text.getvalue().encode()
