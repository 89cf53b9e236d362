"""How every feature keeps its records: keys, a workspace's reader and writer, pages and timers."""
