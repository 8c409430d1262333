"""Keys of several pages, as Chromium prints them."""

import io
import re

import pytest
from pypdf import PdfReader
from runners import slopewalk


@pytest.mark.parametrize("flags", ["--optimizer=plain", "--optimizer=adam --loss=log"])
def test_every_printed_page_of_a_key_has_its_id(browser, tmp_path, flags):
    arguments = "--count=2", "--seed=1", "--iterations=2", "--out=homework", *flags.split()
    slopewalk("worksheets", *arguments, cwd=tmp_path)
    with browser.new_page() as page:
        page.goto((tmp_path / "homework/keys/all-keys.html").as_uri())
        for paper_size in "A4", "Letter":
            pdf = PdfReader(io.BytesIO(page.pdf(format=paper_size)))
            texts = [" ".join(one.extract_text().split()) for one in pdf.pages]
            page_ids = [sorted(set(re.findall(r"S1-\d{3}", text))) for text in texts]
            counts = [page_ids.count([name]) for name in ("S1-001", "S1-002")]
            assert min(counts) >= 2 and sum(counts) == len(texts)
            # An iteration's heading is on the same page as its first stage.
            heading_counts = [text.count(" of S1-") for text in texts]
            assert heading_counts == [len(re.findall(r"\b1\. (Predict|Score)", t)) for t in texts]
