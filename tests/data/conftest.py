import re
import shlex
from typing import NamedTuple

import pytest

from generator.errors import InputError
from generator.lesson.source import open_source


class ReadResult(NamedTuple):
    points: list
    names: tuple
    remarks: tuple


@pytest.fixture
def read_table(tmp_path):
    """Takes a file's text, bytes or path, and flags."""

    def read_table(content, **flags):
        path = content
        if isinstance(content, str | bytes):
            path = tmp_path / "data.csv"
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        result = open_source(path, flags).read_dataset()
        points = list(zip(result.xs, result.ys, strict=True))
        return ReadResult(points, (result.x_name, result.y_name), result.remarks)

    return read_table


@pytest.fixture
def get_error(read_table, tmp_path):
    def get_error(content, **flags):
        with pytest.raises(InputError) as caught:
            read_table(content, **flags)
        message = str(caught.value)
        assert re.match(r"\w+\.\w+: ", message)
        assert str(tmp_path) not in message
        assert message.isprintable()
        return message

    return get_error


@pytest.fixture
def read_each_choice(read_table, get_error):
    """Follows each choice of flags that the error message offers."""

    def read_each_choice(content, **flags):
        advice = re.findall(r'set ((?:--\w+ (?:"[^"]+"|[^ ;]+) ?)+)', get_error(content, **flags))
        typed = (shlex.split(one.replace("--", "")) for one in advice)
        return [
            read_table(content, **flags, **dict(zip(t[::2], t[1::2], strict=True))) for t in typed
        ]

    return read_each_choice
