"""Decodes data files and lesson files."""

import io

lazy import chardet

from generator.errors import InputError

# A table has too few letters to tell one-byte code pages apart: given them all, chardet reads
# £ as Ł and m² as m˛. Given wider Japanese and Korean pages, or Big5, it reads año as one.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "shift_jis", "gb18030", "euc_kr"),
)


def open_text(data: bytes, encoding: str | None = None) -> io.TextIOWrapper:
    if not encoding:
        detected = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
        encoding = detected["encoding"]
    if encoding is None:
        raise InputError("is neither text nor a workbook; save it as CSV or xlsx")
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")
