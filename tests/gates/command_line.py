"""The command line as lines of text, one for each thing that a script may rely on."""

from enum import Enum


def command_lines(name, command):
    """The lines of a command and of those below it."""
    yield name
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    options = [p for p in command.params if p.param_type_name == "option"]
    needed = [option.opts[0] for option in options if option.required]
    # A script that gives more arguments than are needed works too.
    for count in range(sum(argument.required for argument in arguments), len(arguments) + 1):
        yield f"{name}: needs {count} of its arguments, and {' '.join(needed) or 'no flag'}"
    for place, argument in enumerate(arguments, 1):
        yield f"{name} ARGUMENT-{place}{'...' if argument.nargs < 0 else ''}"
    for option in options:
        for flag in option.opts + option.secondary_opts:
            yield f"{name} {flag}" if option.is_flag else f"{name} {flag} VALUE"
            yield from [f"{name} {flag} VALUE {flag} VALUE"] * option.multiple
            if isinstance(option.default, Enum):
                yield from (f"{name} {flag} {choice.value}" for choice in type(option.default))
                yield f"{name} {flag} is {option.default.value} by default"
    for word, below in getattr(command, "commands", {}).items():
        yield from command_lines(f"{name} {word}", below)
