"""The settings as flags, and the command class that validates them and prompts for them."""

import sys
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import click

from generator.errors import AmbiguityError, InputError
from generator.lesson.settings import (
    DECLARED_SETTINGS,
    PER_FEATURE_SETTINGS,
    SettingFormatter,
    format_flag_name,
)


class SettingsCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Reject a repeated flag, of which Click would silently keep the last."""
        _, _, given_options = self.make_parser(ctx).parse_args([*args])
        for option in given_options:
            if given_options.count(option) > 1 and not option.multiple:
                names = " or ".join([*option.opts, *option.secondary_opts])
                raise InputError(f"{names} is given more than once. Give it once.")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """On a terminal, prompt for each ambiguity and run again with the answer's settings."""
        answers: dict[str, object] = {}
        while True:
            try:
                return super().invoke(ctx)
            except AmbiguityError as error:
                if not (sys.stdin.isatty() and sys.stderr.isatty()):
                    raise
                answers |= _prompt_for_choice(error)
                ctx.params |= answers
                flags = SettingFormatter()(**answers)
                click.echo(f"To skip this question next time: {flags}", err=True)


def _prompt_for_choice(error: AmbiguityError) -> Mapping[str, object]:
    conditions = [*(choice.condition for choice in error.choices), "stop"]
    menu = (f"  {number}. {text}" for number, text in enumerate(conditions, 1))
    click.echo("\n".join([f"{error.args[0]}.", *menu]), err=True)
    valid_numbers = click.IntRange(1, len(conditions))
    number: int = click.prompt("Which?", type=valid_numbers, err=True, prompt_suffix=" ")
    if number == len(conditions):
        raise error
    return error.choices[number - 1].settings


def create_setting_options(
    names: Collection[str] = DECLARED_SETTINGS, default_description: str = ""
) -> Iterator[click.Option]:
    """Yield an option per name. `default_description` overrides the default in its help."""
    for name in names:
        setting = DECLARED_SETTINGS[name]
        flag = format_flag_name(name)
        default = default_description or setting.default_description
        help_text = setting.description + (f" [default: {default}]" if default else "")
        if metavar := setting.placeholder:
            is_repeatable = name in PER_FEATURE_SETTINGS
            yield click.Option([flag], metavar=metavar, help=help_text, multiple=is_repeatable)
        elif metavar == "":
            yield click.Option([f"{flag}/--no-{name}"], default=None, help=help_text)
