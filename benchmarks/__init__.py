"""Speed and memory, each figure beside its target. See docs/benchmarks.md."""
