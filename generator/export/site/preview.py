"""`slopewalk serve`: the site on localhost, rebuilt when the lesson or its data is saved."""

import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import FileSystemBytecodeCache
from mkdocs.livereload import LiveReloadServer

from generator.data.dataset import Dataset
from generator.errors import InputError
from generator.export.original_data import list_source_files, list_staleness_notices
from generator.export.output_directory import compute_digest, replace_directory
from generator.export.site.build import build_site
from generator.export.site.reloading import Reloader
from generator.lesson.lesson import Lesson
from generator.lesson.loader import create_lesson
from generator.lesson.source import FILE_SETTINGS, Source

HOST = "127.0.0.1"


def _read_cached_dataset(source: Source, cache: dict[object, Dataset]) -> Dataset:
    """A large file is read again only if its bytes, or the settings for reading it, differ."""
    if not (source.data_file and source.data_file.is_file()):
        return source.read_dataset()
    settings = (getattr(source.settings, name) for name in ("loss", "positive", *FILE_SETTINGS))
    key = compute_digest(source.data_file), *settings
    if key not in cache:
        dataset = source.read_dataset()
        cache.clear()
        cache[key] = dataset
    return cache[key]


def serve_preview(
    open_lesson: Callable[[], Source],
    port: int,
    on_built: Callable[[Lesson, str], None],
    print_message: Callable[[str], None],
) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError:
        raise InputError(f"Port {port} is not free. Choose another with --port.") from None
    with TemporaryDirectory() as temporary_directory:
        site = Path(temporary_directory, "site")
        dataset_cache: dict[object, Dataset] = {}

        def build_lesson() -> Lesson:
            source = open_lesson()
            reloader.watch_paths(list_source_files(source))
            lesson = create_lesson(_read_cached_dataset(source, dataset_cache), source)
            with replace_directory(site, "build") as directory:
                build_site(lesson, directory, FileSystemBytecodeCache(temporary_directory))
            reloader.notices = list_staleness_notices(source)
            return lesson

        def rebuild_lesson() -> None:
            print_message("Rebuilding...")
            # An invalid setting must not stop the server.
            try:
                on_built(build_lesson(), server.url)
            except (InputError, OSError) as error:
                reloader.show_error(error)
                print_message(f"Error: {error}")

        # It polls only Reloader's one small file, so it can afford to do that often.
        server = LiveReloadServer(rebuild_lesson, HOST, port, str(site), polling_interval=0.1)
        reloader = Reloader(server)
        try:
            on_built(build_lesson(), server.url)
            with suppress(KeyboardInterrupt):
                server.serve()
        finally:
            server.shutdown()
            reloader.close()
