"""A MkDocs hook that fills the manual's settings table from the settings' own declaration."""

from generator.lesson.settings import DECLARED_SETTINGS, format_flag_name
from generator.rendering.environment import escape_markdown


def on_page_markdown(markdown: str, **_: object) -> str:
    rows = ["| Setting and flag | Meaning | Default |", "|---|---|---|"]
    for name, setting in DECLARED_SETTINGS.items():
        names = f"`{name}`" + (
            "" if setting.placeholder is None else f"<br>`{format_flag_name(name)}`"
        )
        names = f'<span style="white-space: nowrap">{names}</span>'
        description = escape_markdown(setting.description)
        default = escape_markdown(setting.default_description)
        rows.append(f"| {names} | {description} | {default} |")
    return markdown.replace("<!-- The settings table -->", "\n".join(rows))
