"""Decision tasks: an External run waits here for the outside agent that decides it."""
