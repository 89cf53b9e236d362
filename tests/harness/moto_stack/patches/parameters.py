"""SSM's GetParameter. moto's own SSM imports all of EC2, which would add a third to every start."""

import json
from typing import Any

values: dict[str, str] = {}


def get_parameter(request: Any) -> tuple[int, dict[str, str], str]:
    name = json.loads(request.body).get("Name")
    if request.headers["X-Amz-Target"] != b"AmazonSSM.GetParameter" or name not in values:
        return 400, {}, json.dumps({"__type": "ParameterNotFound"})
    return 200, {}, json.dumps({"Parameter": {"Name": name, "Type": "String", "Value": values[name]}})
