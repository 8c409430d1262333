"""The messages that `slopewalk worksheets` prints about an assignment."""

from collections.abc import Iterator

from generator.export.worksheets.course import Assignment
from generator.symbolic.rounding import format_count


def describe_assignment(assignment: Assignment, unused: list[str]) -> Iterator[str]:
    """Yield the messages. `unused` lists the flags and file that apply only with --own-data."""
    course, names = assignment.course, assignment.names
    if unused and not course.own_data:
        listed = ", ".join(unused)
        yield f"Not using {listed}: without --own-data, each sheet has numbers of its own."
    yield (
        f"Wrote {' to '.join(sorted({names[0], names[-1]}))}, with "
        f"{format_count(course.iterations, 'iteration')} and the loss {course.notation.loss_kind}."
    )
    box_count = 1 + 2 * len(course.parameters)  # The loss, gradients and new parameters.
    yield f"In a Moodle quiz, set the question's maximum mark to {box_count} for one mark a box."
    if course.own_data:
        yield "The lesson's own pages work this question. For an exam, do not publish that lesson."
    elif assignment.shows_seed:
        yield (
            "These IDs show the seed, so anyone with Slopewalk can make the keys. "
            "For marked work, use a new directory and leave out --seed."
        )
