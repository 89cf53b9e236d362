"""Settings from the environment, read when they are used and never at import."""

import os


def required(name: str) -> str:
    return os.environ[f"DECISIS_{name}"]


def optional(name: str, default: str = "") -> str:
    return os.environ.get(f"DECISIS_{name}") or default


def listed(name: str, default: str = "") -> list[str]:
    """A comma-separated setting."""
    return [part.strip() for part in optional(name, default).split(",") if part.strip()]
