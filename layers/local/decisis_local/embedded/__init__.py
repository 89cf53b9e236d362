"""The ports' adapters for one machine: SQLite and plain files, all inside a data folder."""
