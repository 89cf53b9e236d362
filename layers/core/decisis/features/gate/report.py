"""What the gate says of a draft."""

from dataclasses import dataclass, field

from decisis.core.compare.gate import Finding


@dataclass
class GateReport:
    findings: list[Finding] = field(default_factory=list)
    """Why it may not be published."""
    warnings: list[str] = field(default_factory=list)
