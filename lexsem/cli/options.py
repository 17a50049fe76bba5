"""Options that several commands share."""

import click


class Command(click.Command):
    """A command whose repeatable options also take several values: `--input a b c`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        repeatable = {name for option in self.params if option.multiple for name in option.opts}
        spread: list[str] = []
        option = None
        for argument in args:
            if argument.startswith("-"):
                option = argument.partition("=")[0]
            elif option in repeatable and spread[-1] != option:
                spread.append(option)
            spread.append(argument)
        return super().parse_args(ctx, spread)


def example(*commands: str) -> str:
    """The closing part of a command's help."""
    return "\b\nExample:\n" + "\n".join(f"  {command}" for command in commands)
