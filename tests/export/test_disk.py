"""A write that fails for lack of space names the cause and the output directory."""

import errno
import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest
from outputs import read_files

from generator.errors import InputError
from generator.export.output_directory import replace_directory


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EDQUOT])
def test_a_failed_copy_is_not_blamed_on_its_source(tmp_path, code):
    output_directory = tmp_path / "site"
    with replace_directory(output_directory, "build") as temporary_directory:
        (temporary_directory / "index.html").write_text("previous")
    with pytest.raises(InputError) as raised, replace_directory(output_directory, "build"):
        raise OSError(code, os.strerror(code), "site-packages/material/bundle.js")
    assert f"Cannot write to {output_directory}: {os.strerror(code)}." in str(raised.value)
    assert read_files(output_directory)["index.html"] == b"previous"


def test_other_os_errors_keep_their_filename(tmp_path):
    with (
        pytest.raises(FileNotFoundError, match="absent"),
        replace_directory(tmp_path / "site", "build"),
    ):
        (tmp_path / "absent").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "output_name"), [(["build", "--pages=index"], "site"), (["init"], "")]
)
def test_a_file_size_limit_is_reported_by_the_command(tmp_path, arguments, output_name):
    result = subprocess.run(
        [Path(sys.executable).with_name("slopewalk"), *arguments],
        cwd=tmp_path,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024)),
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 2
    assert f"Cannot write to {tmp_path / output_name}: {os.strerror(errno.EFBIG)}" in result.stderr
    assert "site-packages" not in result.stderr
