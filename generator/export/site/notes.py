"""An instructor's notes are the one part of a page that can fail to typeset."""

from markdown import Markdown

from generator.charts import worker
from generator.errors import InputError
from generator.lesson.lesson import Lesson
from generator.pages.book import Book
from generator.pages.renderer import PageRenderer
from generator.rendering.theme import load_markdown_extensions


def create_validated_book(lesson: Lesson) -> Book:
    """Return the lesson's book. Raise InputError if a note fails to typeset."""
    for page, note in (lesson.settings.notes or {}).items():
        extensions = load_markdown_extensions()
        try:
            Markdown(extensions=list(extensions), extension_configs=extensions).convert(note)
        except InputError as error:
            raise InputError(f"[notes] {page}: {error}") from None
    book = Book(PageRenderer(lesson))
    for chart in book.charts.values():  # The worker draws them while the pages are rendered.
        worker.submit_svg(chart)
    _ = book.files  # So that an error is raised before any output is replaced.
    return book
