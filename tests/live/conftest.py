import pytest
from browser_tabs import Tabs, write_standalone_page
from examples import create_lesson


@pytest.fixture(scope="session")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def read(tabs, default_site):
    """Opens a page of the default lesson, in the theme."""

    def open_page(name, screen="laptop", scheme="light", site=default_site, **media):
        tab = tabs.get_tab(default_site / "iteration-2.html", screen, scheme)
        return tab.show(site / f"{name}.html", **media)

    with tabs.fail_on_errors():
        yield open_page


@pytest.fixture
def read_lesson(tabs, tmp_path_factory):
    """Opens some pages of any lesson as one, with no theme. That spares a whole build."""
    directory = tmp_path_factory.getbasetemp() / "live"

    def open_page(names, lesson=None, **settings):
        file = write_standalone_page(directory, lesson or create_lesson(**settings), *names.split())
        return tabs.get_tab(file).show(file)

    with tabs.fail_on_errors():
        yield open_page
