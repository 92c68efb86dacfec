"""The command line."""

import argparse
import errno
import os
import sys
from io import TextIOWrapper

from robustlens.cli import arguments as grammar
from robustlens.wording import EXPECTED_ERRORS, explained, naming_flags

__all__ = ["parse", "refuse", "run"]


def parse(words: list[str]) -> argparse.Namespace:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows has a code page, without δ
    try:
        return grammar.parse(words)
    finally:
        _say("")  # the help may be waiting to be written


def run(arguments: argparse.Namespace) -> int:
    from robustlens.cli.commands import COMMANDS, terminal_progress

    try:
        with terminal_progress() as progress, naming_flags():
            report = COMMANDS[arguments.command](arguments, progress)
    except EXPECTED_ERRORS as error:
        return refuse(explained(error))
    except KeyboardInterrupt:
        return 130
    _say(f"{report}\n")
    return 0


def refuse(message: str) -> int:
    print(f"robustlens: {message}", file=sys.stderr)
    return 2


def _say(text: str) -> None:
    """A reader that has left, as `head` does, is no error."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again as it ends
