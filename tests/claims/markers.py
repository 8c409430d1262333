"""Renders templates with each claim's ID and extent marked, in characters that Markdown ignores.

In a template, a line `{# claim: ID [ARGUMENT...] #}` covers the next line. If that is a `set`, a
question or a figure, it covers the value, the question or the alt text. If it is a table's heading,
it covers the table. If it is a display equation, the rule gets that equation's numbers.
"""

import re
from contextlib import ExitStack, contextmanager
from functools import cache
from unittest.mock import patch

from jinja2 import FunctionLoader

from generator.rendering import messages
from generator.rendering.environment import get_environment, read_template

START, END = "\ue000", "\ue001"
ID_OFFSET = 0xF0000  # An ID is shifted into a private use plane.
ENCODED_ID = "[\U000f0000-\U000f00ff]*"
DIRECTIVE = re.compile(r"(?m)^\{# claim: (.+?) #\}\n(.*)")
_STRING_ARGUMENT = re.compile(
    r"(\{% set \w+ = )(.*)( %\})|(\{% call \S*(?:question\(|details\(|figure\([^,]+, ))(.*)(\) %\})"
)
# Markdown's block syntax and YAML's keys must stay outside the markers.
_BLOCK_SYNTAX = re.compile(
    r'(?s)(\s*(?:- |\d+\. |\$\$\n|#+ |\| |!!! \w+ "|(?:advice|lead|name|purpose|task): "?)?)'
    r'(.*?)((?: \{ #.* \}|\n\$\$)?"?\s*)'
)
_MODULES = "pages.renderer", "rendering.messages", "export.slides.lecture"


def mark_claim(text, claim_id, is_line=False):
    prefix, content, suffix = _BLOCK_SYNTAX.fullmatch(text).groups() if is_line else ("", text, "")
    encoded = "".join(chr(ID_OFFSET + ord(character)) for character in claim_id)
    end = "" if prefix.endswith("| ") else END
    return f"{prefix}{START}{encoded}{content}{end}{suffix}" if content else text


def decode_id(encoded):
    return "".join(chr(ord(character) - ID_OFFSET) for character in encoded)


def remove_markers(text):
    return re.sub(f"{START}{ENCODED_ID}|{END}", "", text)


def _expand_directive(directive):
    claim_id, line = directive.groups()
    id_expression = '"{}"'.format(re.sub(r"\{\{(.*?)\}\}", r'" ~ (\1) ~ "', claim_id))
    call = f"mark_claim({id_expression})"
    if match := _STRING_ARGUMENT.fullmatch(line):
        head, expression, tail = filter(None, match.groups())
        return f"{head}({expression}) | {call}{tail}"
    if match := re.fullmatch(r"(\{% set \w+)( %\}.*)", line):
        return f"{match[1]} | {call}{match[2]}"
    keep_newline = "" if line.endswith("%}") else "+"
    return f"{{% filter mark_claim({id_expression}, true) +%}}{line}{{% endfilter {keep_newline}%}}"


@cache
def create_marking_environment():
    def load_template(name):
        return DIRECTIVE.sub(_expand_directive, read_template(name))

    environment = get_environment().overlay(loader=FunctionLoader(load_template))
    environment.filters = environment.filters | {"mark_claim": mark_claim}
    return environment


@contextmanager
def enable_markers():
    with ExitStack() as stack:
        for module in _MODULES:
            stack.enter_context(
                patch(f"generator.{module}.get_environment", create_marking_environment)
            )
        stack.enter_context(patch.object(messages, "_load_messages", _load_marked_messages))
        yield


_load_marked_messages = cache(messages._load_messages.__wrapped__)
