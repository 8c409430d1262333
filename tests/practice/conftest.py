import pytest
from browser_tabs import Tabs
from practice.practice_page import PracticePage

CLEAR_STORAGE = (
    "() => { if (location.protocol === 'file:') localStorage.clear(), sessionStorage.clear() }"
)


@pytest.fixture(scope="session")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def practice(tabs, tmp_path_factory):
    """For any lesson, with nothing saved."""
    practice = PracticePage(tabs, tmp_path_factory.getbasetemp() / "practice")
    practice.page.evaluate(CLEAR_STORAGE)
    with tabs.fail_on_errors():
        yield practice


@pytest.fixture
def phone(tabs, default_site):
    """The default lesson's page in the theme, with nothing saved."""
    tab = tabs.get_tab(default_site / "practice.html", "phone")
    tab.page.evaluate(CLEAR_STORAGE)
    with tabs.fail_on_errors():
        yield tab.show(tab.home)
