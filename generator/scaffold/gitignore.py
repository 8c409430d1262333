"""Writes the .gitignore rules that keep the original data out of a repository."""

import shlex
from pathlib import Path

from generator.errors import InputError
from generator.export.original_data import RECORD_FILENAME
from generator.export.private_files import (
    LOCK_FILE_PATTERNS,
    ORIGINAL_MARKER,
    escape_gitignore_pattern,
    list_copy_patterns,
)
from generator.lesson.source import EXTRACT_FILE_NAME
from generator.rendering.environment import get_environment
from generator.scaffold.git import GitStatus, get_git_status, is_in_repository


def write_ignore_rules(original: Path | None, lesson_directory: Path) -> list[str]:
    """Return messages that report any edit outside lesson_directory, and what Git confirms."""
    _append_rules(lesson_directory / ".gitignore", _render_rules("gitignore", original))
    if not original:
        return []
    messages = []
    target = original.resolve()
    if _needs_adjacent_rules(original, lesson_directory.resolve()):
        gitignore = (target if original.is_symlink() else original).with_name(".gitignore")
        try:
            if _append_rules(gitignore, _render_rules("adjacent_gitignore", target)):
                messages.append(f"Added {target.name} and its copies to {gitignore}.")
        # A read-only directory, such as a shared drive, is still a valid place for the data.
        except OSError as error:
            messages.append(f"Could not write {gitignore}: {error.strerror}.")
        except InputError as error:
            messages.append(str(error))
    return [*messages, _describe_git_status(original)]


def _needs_adjacent_rules(original: Path, lesson_directory: Path) -> bool:
    """A .gitignore applies only in and below its directory, and not in a nested repository."""
    target = original.resolve()
    if target == lesson_directory / original.name:
        return False
    if is_in_repository(target.parent):
        return get_git_status(target) is not GitStatus.IGNORED
    # Until the lesson has a repository, `git init` may be run in any directory above it.
    return not is_in_repository(lesson_directory) and not target.is_relative_to(lesson_directory)


def _describe_git_status(original: Path) -> str:
    target = original.resolve()
    match get_git_status(target):
        case GitStatus.IGNORED:
            return f"Git ignores {original}."
        case GitStatus.TRACKED:
            directory, name = shlex.quote(str(target.parent)), shlex.quote(target.name)
            command = f"git -C {directory} rm --cached -- {name}"
            return (
                f"Warning: Git tracks {original}, so a push publishes all of it. To untrack it, "
                f"run: {command}\nAny commit that already contains it still does."
            )
        case GitStatus.NOT_IGNORED:
            return f"Warning: Git does not ignore {original}. Move it out of the repository."
        case GitStatus.NO_REPOSITORY:
            return f"{original} is not in a Git repository at present."
        case GitStatus.UNKNOWN:
            return f"Could not ask Git about {original}. Check that your commits leave it out."


def _render_rules(template_name: str, original: Path | None) -> str:
    template = get_environment().get_template(f"init/{template_name}.j2")
    return template.render(
        heading=ORIGINAL_MARKER,
        original=original and escape_gitignore_pattern(original.name),
        copies=list_copy_patterns(original.name) if original else [],
        open_files=LOCK_FILE_PATTERNS,
        names={"extract": EXTRACT_FILE_NAME, "record": RECORD_FILENAME},
    )


def _append_rules(gitignore: Path, rules: str) -> bool:
    """Append each missing paragraph, leaving existing bytes intact. Return True if any was."""
    content = gitignore.read_bytes() if gitignore.exists() else b""
    if b"\0" in content:  # Windows PowerShell redirects output as UTF-16.
        raise InputError(f"Git cannot read {gitignore}, so it was not changed. Save it as UTF-8.")
    paragraphs = rules.strip().encode(errors="surrogateescape").split(b"\n\n")
    missing = [part for part in paragraphs if part not in content.replace(b"\r\n", b"\n")]
    if missing:
        addition = (b"\n" if content else b"") + b"\n\n".join(missing) + b"\n"
        with gitignore.open("ab") as file:
            file.write(addition.replace(b"\n", b"\r\n") if b"\r\n" in content else addition)
    return bool(missing)
