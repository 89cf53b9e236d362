"""Trust before publishing: acceptance sets, replay, the verdict diff and the gate. All of it only reads history."""
