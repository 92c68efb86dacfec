"""The command line."""

import argparse
import sys

from robustlens.cli.arguments import parse
from robustlens.wording import EXPECTED_ERRORS, explained, naming_flags

__all__ = ["parse", "refuse", "run"]


def run(arguments: argparse.Namespace) -> int:
    from robustlens.cli.commands import COMMANDS, terminal_progress

    try:
        with terminal_progress() as progress, naming_flags():
            report = COMMANDS[arguments.command](arguments, progress)
    except EXPECTED_ERRORS as error:
        return refuse(explained(error))
    except KeyboardInterrupt:
        return 130
    print(report)
    return 0


def refuse(message: str) -> int:
    print(f"robustlens: {message}", file=sys.stderr)
    return 2
