"""The figures in `docs/performance.md`. Each part's `measure` prints its own to a `Report`."""

from dataclasses import dataclass


@dataclass
class Report:
    misses: int = 0

    def heading(self, text: str) -> None:
        print(f"\n{text}", flush=True)

    def figure(self, name: str, value: float, unit: str, *, most: float, beside: str = "") -> None:
        self.misses += value > most
        verdict = f"{'MISSED' if value > most else 'met'}: at most {most:g}"
        shown = f"{value:,}" if isinstance(value, int) else f"{value:.2f}"
        print(f"  {name:44} {shown:>7} {unit:3} {verdict:20} {beside}".rstrip(), flush=True)
