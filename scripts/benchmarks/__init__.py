"""The figures in `docs/performance.md`."""
