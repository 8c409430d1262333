"""Preloaded by the forkserver. Imports and template compilation dominate a command's run time,
so they happen once here, and each command runs in an isolated fork."""

import multiprocessing
import os
import sys
import traceback
from importlib import import_module
from importlib.metadata import entry_points

from generator.gc_tuning import raise_gc_threshold
from generator.rendering.environment import TEMPLATES, get_environment

os.environ["OPENBLAS_NUM_THREADS"] = "1"
raise_gc_threshold()
PROGRAMS = {one.name: one for one in entry_points(group="console_scripts")}
for module in (
    *(
        "generator.cli",
        "generator.scaffold.init",
        "generator.export.site.build",
        "generator.charts.renderer",
    ),
    *(
        "generator.export.worksheets.writing",
        "generator.lesson.numpy_training",
        "generator.pages.chapters",
    ),
    *("mkdocs.__main__", "material.plugins.search.plugin", "chardet", "openpyxl"),
):
    import_module(module)
for path in TEMPLATES.rglob("*.j2"):
    get_environment().get_template(path.relative_to(TEMPLATES).as_posix())


def run_entry_point(command, cwd, environment, outputs):
    multiprocessing.set_start_method("fork", force=True)  # Workers inherit the imports.
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for number, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), number)
    sys.argv = command
    try:
        status = PROGRAMS[command[0]].load()()
    except SystemExit as exit_request:
        status = exit_request.code
    except Exception:
        traceback.print_exc()
        status = 1
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status or 0)  # A normal exit would deadlock joining the workers.
