"""A chart's plot size, its labels, and a legend for the marks whose label has no valid position."""

from collections.abc import Sequence
from dataclasses import dataclass

from generator.charts.chart import Chart, Mark, Shape, estimate_text_width
from generator.charts.label_placement import Label, place_labels

# In points.
LEGEND_ROW_HEIGHT, SWATCH_WIDTH, SWATCH_GAP, ENTRY_GAP = 15, 18, 4, 10


@dataclass(frozen=True)
class LegendEntry:
    mark: Mark
    left: float  # Of the swatch, in points from the plot's left edge.
    row_index: int  # 0 is the row just above the plot.


@dataclass(frozen=True)
class Layout:
    plot_size: tuple[float, float]
    labels: list[Label]
    legend: list[LegendEntry]


def compute_layout(chart: Chart) -> Layout:
    """The plot shrinks to make room for a legend, and keeps its aspect ratio."""
    width, height = chart.size
    legend_marks: list[Mark] = []
    while True:
        legend = _arrange_legend(legend_marks, width)
        row_count = legend[-1].row_index + 1 if legend else 0
        scale = 1 - row_count * LEGEND_ROW_HEIGHT / height
        plot_size = width * scale, height * scale
        pending = [mark for mark in chart.marks if mark.label and mark not in legend_marks]
        labels = place_labels(pending, chart.marks, plot_size)
        labelled = [label.mark for label in labels]
        unplaced = [m for m in pending if m.shape is not Shape.CONTOUR and m not in labelled]
        if not unplaced:
            return Layout(plot_size, labels, legend)
        legend_marks += unplaced


def _arrange_legend(marks: Sequence[Mark], max_width: float) -> list[LegendEntry]:
    entries, left, row_index = [], 0.0, 0
    for mark in marks:
        entry_width = SWATCH_WIDTH + SWATCH_GAP + estimate_text_width(mark.label)
        if left and left + entry_width > max_width:
            left, row_index = 0, row_index + 1
        entries.append(LegendEntry(mark, left, row_index))
        left += entry_width + ENTRY_GAP
    return entries
