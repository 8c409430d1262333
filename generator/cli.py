"""The command line. Imports are lazy, so that each command loads only what it needs."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from generator import report
from generator.errors import InputError
from generator.export.original_data import READER_SETTINGS, list_staleness_notices
from generator.export.worksheets import course
from generator.flags import SettingsCommand, create_setting_options
from generator.gc_tuning import raise_gc_threshold
from generator.lesson.lesson import Lesson
from generator.lesson.loader import load_lesson
from generator.lesson.settings import DECLARED_SETTINGS, format_flag_name
from generator.lesson.source import Source, open_source
from generator.progress import ProgressCallback, show_progress_bar
from generator.report.outcome import describe_outcome
lazy from generator.charts import worker
lazy from generator.export.output_directory import replace_directory
lazy from generator.export.site import preview
lazy from generator.export.site.build import build_site, write_markdown
lazy from generator.export.slides.lecture import write_slides
lazy from generator.export.worksheets.own_data import open_course_source
lazy from generator.export.worksheets.writing import export_assignment
lazy from generator.report.worksheets import describe_assignment
lazy from generator.scaffold.init import check_no_existing_lesson, initialize_lesson
lazy from generator.scaffold.refresh import refresh_extract

PATH = click.Path(path_type=Path, readable=False)


def main() -> None:
    raise_gc_threshold()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A Windows pipe cannot encode every name.
    try:
        slopewalk()
    except InputError as error:
        print_error(error)
        sys.exit(2)
    except OSError as error:
        print_error(f"{error.strerror}: {error.filename}" if error.filename else error)
        sys.exit(2)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="slopewalk")
def slopewalk() -> None:
    """Build a tutorial that works gradient descent by hand, on your data.

    SOURCE is a lesson.toml or a data file (CSV, TSV, text, xlsx, xls, ods). Without one you get
    the built-in example. Flags override the lesson file.
    """


def register_lesson_command(function: Callable[..., None]) -> click.Command:
    """Register `function` as a command that takes SOURCE and a flag for each setting."""
    command = slopewalk.command(cls=SettingsCommand)(function)
    command.params.insert(0, click.Argument(["source"], type=PATH, required=False))
    command.params += create_setting_options()
    return command


@register_lesson_command
@click.option("--out", type=PATH, default="site", show_default=True, help="The site's directory.")
def build(source: Path | None, out: Path, **flags: Any) -> None:
    """Build the finished site."""
    with _prepare_output(_open_source(source, flags), out, "build") as (lesson, directory):
        build_site(lesson, directory)
    _print_summary(lesson, f"Open {(out / 'index.html').resolve()}")


@register_lesson_command
@click.option("--out", type=PATH, required=True, help="The directory for mkdocs.yml and docs/.")
def pages(source: Path | None, out: Path, **flags: Any) -> None:
    """Write the lesson as Markdown that you can edit."""
    with _prepare_output(_open_source(source, flags), out, "pages") as (lesson, directory):
        write_markdown(lesson, directory)
    _print_summary(lesson, f"Edit the pages in {out / 'docs'}, then run mkdocs build in {out}")


@register_lesson_command
@click.option("--out", type=PATH, required=True, help="The directory for the slides.")
def slides(source: Path | None, out: Path, **flags: Any) -> None:
    """Write a lecture, for the browser and for PowerPoint."""
    with _prepare_output(_open_source(source, flags), out, "slides") as (lesson, directory):
        write_slides(lesson, directory)
    _print_summary(lesson, f"Open {(out / 'slides.html').resolve()}")
    click.echo(f"For PowerPoint, run this in {out}: pandoc slides.md -o slides.pptx")


@register_lesson_command
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
def serve(source: Path | None, port: int, **flags: Any) -> None:
    """Preview the site on localhost, rebuilding it when you save."""
    worker.start_worker()

    def on_built(lesson: Lesson, url: str) -> None:
        _print_summary(lesson, f"Open {url} (Ctrl+C stops the preview)")

    preview.serve_preview(lambda: _open_source(source, flags), port, on_built, print_messages)


@register_lesson_command
@click.option("--json", "as_json", is_flag=True, help="Print the whole run as JSON.")
def table(source: Path | None, as_json: bool, **flags: Any) -> None:
    """Print the epoch table and the outcome."""
    with show_progress_bar() as progress:
        lesson = _load_lesson(_open_source(source, flags), progress)
    print_messages(*report.describe_input(lesson), *list_staleness_notices(lesson.source))
    if as_json:
        click.echo(report.format_run_json(lesson))
        print_messages(*describe_outcome(lesson))
    else:
        click.echo("\n".join([str(lesson.table), *describe_outcome(lesson)]))


@register_lesson_command
def init(source: Path | None, **flags: Any) -> None:
    """Start a lesson here, with a workflow that publishes it.

    Writes a commented lesson.toml, and copies the chosen columns out of the data file SOURCE.
    """
    check_no_existing_lesson(Path())
    with show_progress_bar() as progress:
        lesson = _load_lesson(_open_source(source, flags), progress)
    _print_summary(lesson, initialize_lesson(lesson, Path()))


@slopewalk.command(
    cls=SettingsCommand, params=[*create_setting_options(READER_SETTINGS, "as last time")]
)
@click.argument("data", type=PATH, required=False)
def refresh(data: Path | None, **flags: Any) -> None:
    """Bring changed data into the lesson that init started here.

    Copies the chosen columns out of the same file again, or out of DATA.
    """
    with show_progress_bar() as progress:
        load_source = partial(_load_lesson, progress=progress)
        original, lesson, messages = refresh_extract(data, _drop_unset_flags(flags), load_source)
    print_messages(*report.describe_input(original)[: 1 + len(original.dataset.remarks)], *messages)
    print_messages(*describe_outcome(lesson))
    click.echo("Every (x, y) in the copy becomes public when you push this directory.")


@register_lesson_command
@click.option(
    "--count",
    type=click.IntRange(1, 999),
    help=f"Sheets, up to 999. [default: {course.DEFAULT_COUNT}]",
)
@click.option(
    "--seed",
    type=click.IntRange(0),
    help="The same seed gives the same sheets. [default: a secret one, kept with the keys]",
)
@click.option(
    "--own-data",
    is_flag=True,
    default=None,
    help="Set one question on the lesson's own numbers and names. It takes every flag of build.",
)
@click.option(
    "--formulas/--no-formulas", default=None, help="Give students the formulas. [default: yes]"
)
@click.option("--out", type=PATH, required=True, help="The directory for sheets/ and keys/.")
def worksheets(source: Path | None, out: Path, **flags: Any) -> None:
    """Write a different small problem for each student, with keys and quizzes.

    They take the title, notation and model options of the lesson file SOURCE, and its data only
    with --own-data. A directory stores its settings: a later run may add answers, but never changes
    or removes one.
    """
    requested = {name: flags.pop(name) for name in ("count", "seed", "own_data", "formulas")}
    flags = _drop_unset_flags(flags)
    feature_count = course.count_features(flags)  # Only the count matters, so no file is needed.
    course_source = _open_source(source, flags | {"x": None})
    requested |= course.get_requested_settings(course_source, feature_count, flags)
    with show_progress_bar() as progress:
        assignment, lesson = export_assignment(
            out,
            _drop_unset_flags(requested),
            lambda resolved: _load_lesson(open_course_source(source, flags, resolved), progress),
            partial(progress, "Writing the sheets"),
        )
    if lesson:
        print_messages(*report.describe_input(lesson), *list_staleness_notices(lesson.source))
    unused = [source.name] if source and not course_source.lesson_file else []
    unused += (format_flag_name(name) for name in flags if name not in course.FLAGS)
    print_messages(*describe_assignment(assignment, unused))
    click.echo(f"Hand out {out / 'sheets'}, or print {out / 'all-sheets.html'}")
    click.echo(f"Keep {out / 'keys'} to yourself. It has the quizzes for Moodle and Canvas too")


# Hide the settings that `worksheets` ignores from its --help.
for _option in worksheets.params:
    if isinstance(_option, click.Option) and _option.name in DECLARED_SETTINGS:
        _option.hidden = _option.name not in course.FLAGS
        if _option.name == "iterations":
            _option.help = "Steps that each sheet asks for. [default: 1]"
        if _option.name == "x":
            _option.help = "Give it once for each feature that the problems should have."


def _drop_unset_flags(flags: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in flags.items() if value not in (None, ())}


def _open_source(path: Path | None, flags: dict[str, Any]) -> Source:
    source = open_source(path, _drop_unset_flags(flags))
    if source.is_example and not path and Path("lesson.toml").exists():
        print_messages("Not reading the lesson.toml here. To use it, name it after the command.")
    return source


def _load_lesson(source: Source, progress: ProgressCallback) -> Lesson:
    return load_lesson(source, partial(progress, "Reading the data"))


@contextmanager
def _prepare_output(
    source: Source, output_directory: Path, command: str
) -> Iterator[tuple[Lesson, Path]]:
    """Yield the lesson, and an empty directory that then replaces `output_directory`."""
    with replace_directory(output_directory, command) as directory:
        worker.start_worker()
        with show_progress_bar() as progress:
            lesson = _load_lesson(source, progress)
            progress("Writing the pages", None)
            yield lesson, directory


def _print_summary(lesson: Lesson, next_step: str) -> None:
    notices = list_staleness_notices(lesson.source)
    print_messages(*report.describe_input(lesson), *describe_outcome(lesson), *notices)
    click.echo(next_step)


def print_messages(*lines: str) -> None:
    click.echo("\n".join(lines), err=True)


def print_error(error: object) -> None:
    print_messages(f"Error: {error}")
