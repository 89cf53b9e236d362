"""Trust before publishing: acceptance sets, replay, the verdict diff and the gate."""
