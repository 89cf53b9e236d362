"""Trust before publishing: acceptance sets, replay and the verdict diff."""
