"""What Decisis needs from the place where it runs. Each port has an AWS adapter and an embedded one."""

from decisis.core.refusals import Unavailable


def unavailable(service: str) -> Unavailable:
    return Unavailable("service_unavailable", f"A backing service ({service}) is busy or down. Try again.")
