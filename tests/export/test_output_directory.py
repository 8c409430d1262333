"""--out never deletes or overwrites a user's file."""

import pytest
from outputs import read_files
from runners import slopewalk

from generator.errors import InputError
from generator.export.output_directory import replace_directory, write_files


def write_output(output_directory, text="first"):
    with replace_directory(output_directory, "build") as directory:
        (directory / f"{text}.md").write_text(text)


@pytest.mark.parametrize("command", ["build", "pages", "worksheets"])
def test_a_directory_of_someones_files_is_refused(command, tmp_path):
    (tmp_path / "thesis.docx").write_text("years of work")
    stderr = slopewalk(command, "--out", tmp_path, expect=2).stderr
    assert "thesis.docx, which Slopewalk did not write" in stderr
    assert read_files(tmp_path) == {"thesis.docx": b"years of work"}


@pytest.mark.parametrize(
    ("name", "reason"),
    [("first.md", "edited"), ("CNAME", "did not write"), (".git/HEAD", "did not write")],
)
def test_our_own_directory_is_refused_once_someone_has_changed_it(tmp_path, name, reason):
    write_output(output_directory := tmp_path / "out")
    (output_directory / name).parent.mkdir(exist_ok=True)
    (output_directory / name).write_text("mine")
    before = read_files(tmp_path)
    with pytest.raises(InputError, match=reason):
        write_output(output_directory, "second")
    assert read_files(tmp_path) == before


@pytest.mark.parametrize(
    "metadata_file",
    [".DS_Store", "._first.md", "Desktop.ini", "first.md:Zone.Identifier", ".~lock.first.md#"],
)
def test_a_rebuild_replaces_everything_even_after_a_file_browser_has_looked(
    tmp_path, metadata_file
):
    write_output(output_directory := tmp_path / "out")
    (output_directory / metadata_file).write_text("")
    write_output(output_directory, "second")
    assert read_files(tmp_path).keys() == {"out/second.md", "out/.slopewalk.json"}


def test_an_interrupted_build_leaves_the_last_one_whole(tmp_path):
    write_output(output_directory := tmp_path / "out")
    before = read_files(tmp_path)
    with (
        pytest.raises(KeyboardInterrupt),
        replace_directory(output_directory, "build") as directory,
    ):
        (directory / "half.md").write_text("half")
        raise KeyboardInterrupt
    assert read_files(tmp_path) == before


def test_a_directory_is_written_under_no_stricter_permissions_than_its_neighbours(tmp_path):
    """On Windows it would inherit them, and keep them when it is moved into place."""
    (neighbour := tmp_path / "neighbour").mkdir()
    with replace_directory(tmp_path / "out", "build") as directory:
        assert (
            directory.stat().st_mode == directory.parent.stat().st_mode == neighbour.stat().st_mode
        )


def test_of_two_runs_at_once_the_earlier_stops_and_the_directory_is_whole(tmp_path):
    output_directory = tmp_path / "out"
    with (
        pytest.raises(InputError, match="Another run"),
        replace_directory(output_directory, "build") as directory,
    ):
        write_output(output_directory, "second")
        write_files(directory, {"half.md": "half"})
    assert read_files(tmp_path).keys() == {"out/second.md", "out/.slopewalk.json"}


def test_the_next_run_undoes_a_swap_that_a_power_cut_left_half_done(tmp_path):
    write_output(output_directory := tmp_path / "out")
    before = read_files(tmp_path)
    write_files(tmp_path / ".out-slopewalk-0a1b2c3d", {"new/second.md": "second"})
    output_directory.rename(tmp_path / ".out-slopewalk-0a1b2c3d/old")
    with replace_directory(output_directory, "build"):
        assert before.items() <= read_files(tmp_path).items()
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_a_file_saved_there_during_a_build_is_kept(tmp_path):
    write_output(output_directory := tmp_path / "out")
    with pytest.raises(InputError), replace_directory(output_directory, "build"):
        (output_directory / "late.txt").write_text("mine")
    assert (output_directory / "late.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("note", "words"), [("[gone](gone.md)", "gone.md"), (r"$\frack{1}{2}$", "[notes] index")]
)
def test_a_failed_build_leaves_the_previous_site_whole(tmp_path, note, words):
    write_output(tmp_path / "site")
    (tmp_path / "lesson.toml").write_text(f"pages = []\n[notes]\nindex = '{note}'")
    before = read_files(tmp_path)
    assert words in slopewalk("build", "lesson.toml", cwd=tmp_path, expect=2).stderr
    assert read_files(tmp_path) == before


@pytest.mark.parametrize("output_directory", ["site", "site/homework"])
def test_worksheet_keys_cannot_be_written_into_a_built_site(tmp_path, output_directory):
    write_output(tmp_path / "site")
    before = read_files(tmp_path)
    slopewalk("worksheets", "--out", output_directory, cwd=tmp_path, expect=2)
    assert read_files(tmp_path) == before


def test_the_directory_you_are_in_is_refused(tmp_path):
    assert "you are in" in slopewalk("build", "--out", ".", cwd=tmp_path, expect=2).stderr
