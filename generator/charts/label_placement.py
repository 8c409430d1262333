"""Positions each label next to its mark, avoiding overlaps. Lengths are in points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from numpy.typing import ArrayLike, NDArray
lazy import numpy as np

from generator.charts.chart import (
    FONT_SIZE,
    MARKER_SHAPES,
    MAX_LARGE_MARKERS,
    Mark,
    Shape,
    estimate_text_width,
)

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Point = tuple[float, float]
SampledMarks = list[tuple[Mark, Array]]

PROXIMITY_DISTANCE = 7
SAMPLE_SPACING = 3  # The distance between samples along a stroke.
HALF_HEIGHT = FONT_SIZE / 2 + 1
MAX_LABEL_ANGLE = 0.75  # In radians. A label lies along its curve up to this slope.
COST_BY_OFFSET = {0: 0, 14: 5, 30: 8, 52: 12}  # The cost of each distance from label to mark.
# The cost of overlapping one sample of a mark. Other shapes cost 1.5.
OVERLAP_COSTS = {Shape.CONTOUR: 0.04, Shape.FAINT: 0.15}
FORBIDDEN_COST = 1e6
POINT_ANCHORED_SHAPES = *MARKER_SHAPES, Shape.ARROW  # Labelled at a point, not along a stroke.
CURVE_SHAPES = Shape.SOLID, Shape.DASHED, Shape.DOTTED, Shape.DASH_DOT, Shape.THIN
MARKER_RADII = {
    Shape.SMALL_DOTS: 2,
    Shape.STAR: 6,
    Shape.RING: 3.7,
    Shape.DOTS: 3.3,
    Shape.DIAMONDS: 3.3,
}
PLOT_HALF_PLANES = (1, 0, 0), (-1, 0, 1), (0, 1, 0), (0, -1, 1)  # One for each edge of the plot.
MAX_ANCHORS = 16  # Points of one mark that are tried as its label's anchor.
AMBIGUITY_MARGIN = 2  # How much nearer a label must be to its own mark than to a similar one.


@dataclass(frozen=True)
class Label:
    mark: Mark
    centre: Point
    angle: float  # In radians.
    leader: tuple[Point, ...]  # The line from an offset label to its mark.


def place_labels(
    pending: Sequence[Mark], marks: Sequence[Mark], plot_size: tuple[float, float]
) -> list[Label]:
    """Label the `pending` subset of `marks`, omitting any whose label has no valid position."""
    size = np.array(plot_size)
    sampled = [(mark, _sample_mark(mark, size)) for mark in marks if mark.shape is not Shape.AREA]
    obstacles_by_mark = [(mark, _compute_obstacles(mark, samples)) for mark, samples in sampled]
    label_obstacles: list[Array] = []
    labels = []
    for mark, samples in sorted(sampled, key=lambda pair: _get_placement_order(pair[0])):
        if mark not in pending or not len(samples):
            continue
        half_width = estimate_text_width(mark.label) / 2 + 2
        is_contour = mark.shape is Shape.CONTOUR
        if is_contour and len(samples) * SAMPLE_SPACING < 7 * half_width:
            continue
        candidates = _generate_candidates(mark, samples, half_width)
        candidates = candidates[_is_in_region(candidates, half_width, mark, size)]
        candidates = candidates[_is_unambiguous(candidates, half_width, mark, samples, sampled)]
        # Proximity costs apply to other marks only, whose label this could be mistaken for.
        obstacles = [
            mark_obstacles * (1, 1, 1, not is_contour and other is not mark)
            for other, mark_obstacles in obstacles_by_mark
        ]
        all_obstacles = np.concatenate(obstacles + label_obstacles)
        costs = candidates[:, 3] + _compute_overlap_costs(candidates, half_width, all_obstacles)
        if costs.min(initial=np.inf) > (3 if is_contour else FORBIDDEN_COST / 2):
            continue
        x, y, angle, _, gap, anchor_x, anchor_y = map(float, candidates[costs.argmin()])
        leader = _compute_leader_line((anchor_x, anchor_y), (x, y), half_width) if gap else ()
        labels.append(Label(mark, (x, y), angle, leader))
        label_obstacles.append(_compute_label_obstacles(labels[-1], half_width))
    return labels


def _is_in_region(candidates: Array, half_width: float, mark: Mark, size: Array) -> Mask:
    """For each candidate, whether the whole label lies in the plot and in `mark.label_region`."""
    half_planes = [*PLOT_HALF_PLANES, mark.label_region] if mark.label_region else PLOT_HALF_PLANES
    a, b, offset = np.divide(half_planes, (*size, 1)).T
    x, y, angle = candidates.T[:3, :, None]
    cos, sin = np.cos(angle), np.sin(angle)
    extent = half_width * np.abs(a * cos + b * sin) + HALF_HEIGHT * np.abs(b * cos - a * sin)
    return np.asarray((a * x + b * y + offset >= extent).all(axis=1))


def _is_unambiguous(
    candidates: Array, half_width: float, mark: Mark, samples: Array, sampled: SampledMarks
) -> Mask:
    """Whether each candidate covers no marker and is nearest `mark` among similar marks."""
    measure_distances = partial(_compute_distances, candidates, half_width)
    is_valid = np.ones(len(candidates), bool)
    for other, other_samples in sampled:
        if other.shape in MARKER_SHAPES:
            is_valid &= measure_distances(other_samples) >= MARKER_RADII[other.shape]
    if similar := [points for other, points in sampled if _is_confusable(mark, other)]:
        min_distances = measure_distances(samples) + AMBIGUITY_MARGIN
        is_valid &= measure_distances(np.concatenate(similar)) >= min_distances
    return is_valid


def _is_confusable(mark: Mark, other: Mark) -> bool:
    """Whether a reader could take the label of `mark` to name `other`."""
    if other is mark or (not other.label and other.colour is mark.colour):
        return False
    if mark.shape in MARKER_SHAPES:
        return other.shape in MARKER_SHAPES and bool(other.label)
    return _is_curve(mark) and _is_curve(other)


def _is_curve(mark: Mark) -> bool:
    """One connected stroke, unlike a set of error bars or a faint guide."""
    is_stroke = mark.shape in CURVE_SHAPES or (mark.shape is Shape.FAINT and bool(mark.label))
    return is_stroke and not np.isnan(mark.positions).any()


def _compute_distances(candidates: Array, half_width: float, points: Array) -> Array:
    """From each candidate's bounding box to the nearest of `points`."""
    along, across = _project_points(candidates, points)
    squares = (along - half_width).clip(0) ** 2 + (across - HALF_HEIGHT).clip(0) ** 2
    return np.asarray(np.sqrt(squares.min(axis=1, initial=np.inf)))


def _get_placement_order(mark: Mark) -> int:
    """Points are labelled first, as they have the fewest candidates, and contours last."""
    return 0 if mark.shape in POINT_ANCHORED_SHAPES else 2 if mark.shape is Shape.CONTOUR else 1


def _sample_mark(mark: Mark, size: Array) -> Array:
    """Return rows of (x, y, direction) for the markers or stroke samples inside the plot."""
    points = np.array(mark.positions).reshape(-1, 2) * size
    directions = np.zeros(len(points))
    if mark.shape not in MARKER_SHAPES:
        segments = np.diff(points, axis=0)
        # A segment at a PATH_BREAK has length NaN, so it gets no samples.
        counts = np.ceil(np.nan_to_num(np.hypot(*segments.T)) / SAMPLE_SPACING).astype(int)
        indices = np.repeat(np.arange(len(segments)), counts)  # Of each sample's segment.
        first_samples = counts.cumsum() - counts
        fractions = (np.arange(len(indices)) - first_samples[indices]) / counts[indices]
        points = points[indices] + fractions[:, None] * segments[indices]
        directions = np.arctan2(segments[indices, 1], segments[indices, 0])
    is_inside = ((points >= -1) & (points <= size + 1)).all(axis=1)
    return np.asarray(np.column_stack([points, directions])[is_inside])


def _compute_obstacles(mark: Mark, samples: Array) -> Array:
    """Return rows of (x, y, overlap cost, proximity cost)."""
    points = np.unique(np.round(samples[:, :2] @ (0.5, 0.5j)) * 2)
    cost = OVERLAP_COSTS.get(mark.shape, 1.5)
    if mark.shape in MARKER_SHAPES and len(points) <= MAX_LARGE_MARKERS:
        points, cost = (points[:, None] + (3, -3, 3j, -3j)).ravel(), 4
    return np.column_stack(np.broadcast_arrays(points.real, points.imag, cost, cost / 12))


def _choose_anchors(mark: Mark, samples: Array) -> Array:
    """Return rows of (x, y, direction). A label is offset at right angles to the direction."""
    if mark.shape in POINT_ANCHORED_SHAPES:
        directions = np.radians([90, 270, 0, 180, 45, 135, 225, 315]) - np.pi / 2
        points = samples[:1] if mark.shape is Shape.ARROW else samples
        points = points[:: math.ceil(len(points) / MAX_ANCHORS)]
        return np.array([(x, y, direction) for x, y, _ in points for direction in directions])
    if mark.shape is Shape.SQUARE:
        low, high = samples.min(axis=0), samples.max(axis=0)
        return np.array([((low[0] + high[0]) / 2, edge[1], 0) for edge in (low, high)])
    return np.asarray(samples[np.linspace(0, len(samples) - 1, 29).round().astype(int)])


def _generate_candidates(mark: Mark, samples: Array, half_width: float) -> Array:
    """Return rows of (x, y, angle, cost, offset, anchor x, anchor y)."""
    anchors = _choose_anchors(mark, samples)
    points, direction = anchors[:, :2], anchors[:, 2]
    normal = np.column_stack([-np.sin(direction), np.cos(direction)])
    text_angle = (direction + np.pi / 2) % np.pi - np.pi / 2  # Never upside down.
    is_point_anchored = mark.shape in POINT_ANCHORED_SHAPES
    # Prefer anchors near a curve's end, where curves are furthest apart.
    anchor_costs = np.abs(np.linspace(0, 1, len(points)) - (0 if is_point_anchored else 0.8))

    def create_rows(centres: Array, angle: ArrayLike, cost: Array | float, gap: float = 0) -> Array:
        columns = np.broadcast_arrays(*centres.T, angle, cost + anchor_costs, gap, *points.T)
        return np.column_stack(columns)

    if mark.shape is Shape.CONTOUR:
        # Both ends of the label must lie on its contour, or it seems to name a neighbour.
        end_offset = half_width * np.column_stack([np.cos(text_angle), np.sin(text_angle)])
        ends = (create_rows(points + side * end_offset, text_angle, 0) for side in (1, -1))
        gaps = sum(_compute_distances(end, SAMPLE_SPACING, samples) for end in ends)
        return create_rows(points, text_angle, np.abs(text_angle) / 2)[gaps == 0]
    batches = []
    padding = 7 if mark.shape in MARKER_SHAPES else 4
    clearance = (np.abs(normal) @ (half_width, HALF_HEIGHT) + padding)[:, None]
    for outward in (normal,) if is_point_anchored else (normal, -normal):
        for gap, cost in COST_BY_OFFSET.items():
            batches.append(create_rows(points + outward * (clearance + gap), 0, cost + 2.5, gap))
        if not is_point_anchored and mark.shape is not Shape.SQUARE:
            parallel = create_rows(points + outward * (HALF_HEIGHT + 3.5), text_angle, 0)
            batches.append(parallel[np.abs(text_angle) < MAX_LABEL_ANGLE])
    if mark.shape is Shape.SQUARE:
        batches.append(create_rows(points.mean(axis=0), 0, -1))
    return np.concatenate(batches)


def _project_points(candidates: Array, points: Array) -> tuple[Array, Array]:
    """Each point's distance from each candidate's centre, along its text and across it.

    Every candidate meets every point, so these are matrix products in single precision.
    """
    x, y, angle = candidates.T[:3]
    cos, sin = np.cos(angle), np.sin(angle)
    homogeneous = np.array([points[:, 0], points[:, 1], np.ones(len(points))], np.float32)
    along = np.array([cos, sin, -x * cos - y * sin], np.float32).T @ homogeneous
    across = np.array([-sin, cos, x * sin - y * cos], np.float32).T @ homogeneous
    return np.abs(along), np.abs(across)


def _compute_overlap_costs(candidates: Array, half_width: float, obstacles: Array) -> Array:
    along, across = _project_points(candidates, obstacles)
    separation = np.maximum(along - half_width, across - (HALF_HEIGHT + 1))
    is_overlapping, is_near = separation < 0, separation < PROXIMITY_DISTANCE
    return np.asarray(is_overlapping @ obstacles[:, 2] + is_near @ obstacles[:, 3])


def _compute_label_obstacles(label: Label, half_width: float) -> Array:
    lengthwise = np.linspace(-half_width - 2, half_width + 2, int(half_width / 2) + 3)
    along, up = (grid.ravel() for grid in np.meshgrid(lengthwise, (-HALF_HEIGHT, 0, HALF_HEIGHT)))
    (x, y), cos, sin = label.centre, np.cos(label.angle), np.sin(label.angle)
    points = np.array([x + along * cos - up * sin, y + along * sin + up * cos])
    if label.leader:
        points = np.hstack([points, np.linspace(label.leader[0], label.leader[1], 20).T])
    return np.column_stack(np.broadcast_arrays(*points, FORBIDDEN_COST, 0))


def _compute_leader_line(anchor: Point, centre: Point, half_width: float) -> tuple[Point, ...]:
    """Return the segment from `anchor` to the edge of the label at `centre`."""
    dx, dy = anchor[0] - centre[0], anchor[1] - centre[1]
    fraction = 1 / max(abs(dx) / (half_width * 0.8), abs(dy) / HALF_HEIGHT)
    return anchor, (centre[0] + fraction * dx, centre[1] + fraction * dy)
