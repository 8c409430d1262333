"""Helpers that read a command's output files."""

from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag, urljoin
from urllib.request import urlopen

from bs4 import BeautifulSoup


def read_files(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in files}


def parse_html(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def parse_article(path):
    return parse_html(path).article


@cache
def _extract_links_and_anchors(page):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda _, attributes: attributes and tags.append(dict(attributes))
    parser.feed(page.decode())
    links = {tag[name] for tag in tags for name in ("href", "src") if name in tag}
    return {link for link in links if not link.startswith("data:")}, {tag.get("id") for tag in tags}


def check_links(home):
    """Follows every link and asset from the home page. Returns the pages reached."""
    anchors, links, waiting = {}, set(), [home + "index.html"]
    while waiting:
        address = waiting.pop()
        if address in anchors:
            continue
        content = urlopen(address).read()
        written, anchors[address] = _extract_links_and_anchors(
            content if ".html" in address else b""
        )
        for link in {urljoin(address, one) for one in written} - links:
            assert link.startswith(home), f"{address} leads out of the site, to {link}"
            links.add(link)
            waiting.append(urldefrag(link).url)
    for address, anchor in map(urldefrag, links):
        assert not anchor or "=" in anchor or unquote(anchor) in anchors[address], anchor
    return {address.removeprefix(home) for address in anchors if address.endswith(".html")}
