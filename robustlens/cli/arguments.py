"""The commands and their options."""

import argparse
import re
import textwrap
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from algorithms import METHODS, InputError
from algorithms.params import Param, declared, spelled
from algorithms.registry import OFFERED
from robustlens.analysis.options import row_spans
from robustlens.data.source import ReadOptions
from robustlens.examples import EXAMPLES
from robustlens.exports.targets import EXPORTS, export_target
from robustlens.recipe import LOOSE_SETTINGS, Recipe
from robustlens.steps import STEPS

T = TypeVar("T")


class _Once(argparse.Action):
    """For an option whose repetition reads as "both", where argparse would keep only the last."""

    def __call__(
        self, parser: argparse.ArgumentParser, given: argparse.Namespace, value: object, flag: object = None
    ) -> None:
        if getattr(given, self.dest) not in (self.default, value):
            raise argparse.ArgumentError(self, "it can be given only once")
        setattr(given, self.dest, value)


def parse(words: list[str]) -> argparse.Namespace:
    commands = {"fit": _fit_parser, "score": _score_parser, "study": _study_parser}
    command = words[0] if words and words[0] in commands else None
    parser = commands[command]() if command else _window_parser()
    parser.set_defaults(command=command)
    return parser.parse_args(_with_ends_marked(words[1:]) if command else words)


def _with_ends_marked(words: list[str]) -> list[str]:
    """argparse takes an end such as -0.5ppm for an option, unless it holds a space."""
    return [
        f" {word}" if re.match("-[^-]", word) and {"--range", "--cut"} & {*words[max(i - 2, 0) : i]} else word
        for i, word in enumerate(words)
    ]


def _parser(command: str, description: str, epilog: str = "") -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        prog=f"robustlens {command}".strip(),
        description=description,
        epilog=epilog,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )


def _window_parser() -> argparse.ArgumentParser:
    parser = _parser(
        "",
        "Robust dimensionality reduction and visual outlier inspection. Opens the window.",
        "commands, which need no display (add --help to any):\n"
        "  robustlens fit      analyse data and write the results\n"
        "  robustlens score    judge new samples with a saved model\n"
        "  robustlens study    repeat an experiment from the papers",
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("path", nargs="?", type=Path, metavar="PATH", help="the data")
    _add_example(source.add_argument)
    parser.add_argument("--version", action="version", version=f"RobustLens {version('robustlens')}")
    return parser


def _add_example(add: Callable[..., object]) -> None:
    add("--example", choices=EXAMPLES, help="a bundled example, with its own settings")


def _add_out(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="folder for the result files")


def _add_exports(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("exports").add_argument
    add(
        "--export",
        action="append",
        default=[],
        type=_checked(export_target),
        metavar="[WHAT=]FILE",
        help="also write this file; repeatable. Its suffix decides what it holds, "
        f"or WHAT does: {', '.join(EXPORTS)}",
    )
    for name in ("title", "analyst", "comment"):
        add(f"--{name}", default="", metavar="TEXT", help=f"the report's {name}")
    add("--figure-size", nargs=2, type=float, metavar=("WIDTH", "HEIGHT"), help="in millimetres")
    add("--dpi", type=int, metavar="N", help="the resolution of figures; default 300")


def _add_reading(parser: argparse.ArgumentParser, *skipped: str) -> None:
    add = parser.add_argument_group("reading").add_argument
    add(
        "--label",
        action="append",
        metavar="COLUMN",
        help="the column that names the samples; repeat to join several",
    )
    add(
        "--sheet",
        action=_Once,
        default="",
        metavar="NAME",
        help="the sheet of a workbook, or the matrix of a MATLAB or NumPy file",
    )
    add(
        "--lines",
        action=_Once,
        nargs=2,
        type=int,
        metavar=("FIRST", "LAST"),
        help="the lines that hold the table, its header included, from 1; a LAST of 0 is the end",
    )
    add(
        "--drop",
        action="append",
        metavar="COLUMN",
        help="leave out a column of the file, by name or number, before any transposing; repeatable",
    )
    add(
        "--value-column",
        action=_Once,
        metavar="COLUMN",
        help="of a folder's spectra, by name or number; else the last",
    )
    add(
        "--weights",
        action=_Once,
        metavar="FOLDER",
        help="the files of the network that compares images by content; else they are downloaded once",
    )
    for name, param in declared(ReadOptions).items():
        if name not in skipped:
            _add_param(add, name, param, param.default)


def _add_param(add: Callable[..., object], name: str, param: Param, default: object = None) -> None:
    flag = f"--{name.replace('_', '-')}"
    if param.kind is bool:
        add(flag, action="store_true", default=default, help=param.help)
    elif param.choices:
        add(flag, choices=param.choices, default=default, help=param.help)
    else:
        add(flag, type=int, metavar="N", default=default, help=param.help)


def _fit_parser() -> argparse.ArgumentParser:
    parser = _parser("fit", "Analyse data and write the results.", _parameter_help())
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "paths", nargs="*", default=[], type=Path, metavar="PATH", help="a file, several or a folder"
    )
    _add_example(source.add_argument)
    _add_out(parser)
    _add_exports(parser)
    _add_reading(parser)
    add = parser.add_argument_group("preparation").add_argument
    add("--ignore", action="append", default=[], metavar="COLUMN", help="keep as metadata; repeatable")
    add(
        "--variable",
        action="append",
        default=[],
        metavar="COLUMN",
        help="analyse it, though it looks like an id",
    )
    add(
        "--cut",
        nargs=2,
        type=str.strip,
        action="append",
        metavar=("FIRST", "LAST"),
        help="leave out this band; repeatable",
    )
    add("--missing", action="append", metavar="CODE", help="this value means missing; repeatable")
    add(
        "--edits",
        action=_Once,
        type=Path,
        metavar="FILE",
        help="corrections: a CSV of row, variable, value and reason",
    )
    add(
        "--range",
        action=_Once,
        nargs=2,
        type=str.strip,
        metavar=("FIRST", "LAST"),
        help="the variables to analyse, by name or axis position",
    )
    add(
        "--transform",
        action="append",
        metavar="NAME[:SETTING=VALUE,...]",
        help="a step from below; repeatable; applied in order, before scaling",
    )
    for name, param in (LOOSE_SETTINGS | declared(Recipe)).items():
        _add_param(add, name, param)
    add = parser.add_argument_group("method").add_argument
    add("--suggested", action="store_true", help="start from the settings that suit these data; others win")
    add("--method", choices=OFFERED, help=f"default {Recipe().method}")
    add("-k", metavar="N", help="number of components; default automatic")
    add(
        "--time",
        action=_Once,
        metavar="COLUMN",
        help="the order of the samples; default a column of sorted times",
    )
    _add_date_order(add)
    add("--by", action=_Once, metavar="COLUMN", help="one model for each group of this column")
    add("--classes", action=_Once, metavar="COLUMN", help="for the LPP family: tie samples within these")
    add("--group-components", action="append", metavar="GROUP=K", help="one group's own -k; repeatable")
    add("--seed", metavar="N", help="default 0")
    add("--exclude", action="append", default=[], metavar="LABEL", help="judge, but do not fit; repeatable")
    add(
        "--exclude-row",
        action="extend",
        default=[],
        type=_checked(row_spans),
        metavar="ROWS",
        help="the same, by row, such as 3,7-9",
    )
    add(
        "--exclusions", action=_Once, type=Path, metavar="FILE", help="the same, from a CSV of row and reason"
    )
    add(
        "--stability",
        action="store_true",
        help="add the share of fits with nearby settings that flag each sample",
    )
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="a parameter from below; repeatable")
    return parser


def _checked(convert: Callable[[str], T]) -> Callable[[str], T]:
    """argparse replaces the message of any other error with its own."""

    def checked(text: str) -> T:
        try:
            return convert(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return checked


def _score_parser() -> argparse.ArgumentParser:
    parser = _parser(
        "score", "Judge new samples with a saved model. Text and Parquet files can be of any length."
    )
    parser.add_argument("model", type=Path, metavar="MODEL", help="an .rlmodel file")
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="the new samples")
    _add_out(parser)
    _add_exports(parser)
    _add_reading(parser, "below_limit", "features", "image_side", "grey")  # the model fixes these
    parser.add_argument(
        "--match",
        nargs=2,
        action="append",
        metavar=("COLUMN", "VARIABLE"),
        help="this column holds that variable of the model; repeatable",
    )
    parser.add_argument(
        "--missing",
        action="append",
        default=[],
        metavar="CODE",
        help="this value means missing, as the model's own codes do; repeatable",
    )
    parser.add_argument(
        "--time",
        action=_Once,
        default="",
        metavar="COLUMN",
        help="the order of the samples; default the model's column, or one of sorted times",
    )
    _add_date_order(parser.add_argument)
    return parser


def _add_date_order(add: Callable[..., object]) -> None:
    add("--day-first", action="store_const", const=True, help="read 03/05/2026 as 3 May")
    add("--month-first", dest="day_first", action="store_const", const=False, help="read it as March 5")


def _study_parser() -> argparse.ArgumentParser:
    from robustlens.studies import STUDIES

    settings = [f"  {key}: {', '.join(declared(study))}" for key, study in STUDIES.items()]
    parser = _parser(
        "study", "Repeat an experiment from the papers.", "\n".join(["settings for --set:", *settings])
    )
    parser.add_argument("study", choices=STUDIES)
    _add_out(parser)
    parser.add_argument("--seed", metavar="N", help="default 0")
    parser.add_argument("--repeats", metavar="N", help="data sets or splits for each figure")
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="a setting; repeatable"
    )
    add = parser.add_argument_group("occlusion").add_argument
    add("--data", action=_Once, type=Path, metavar="PATH", help="labelled data; default the bundled digits")
    add(
        "--classes",
        action=_Once,
        metavar="COLUMN",
        help="the column of classes; default the first metadata column",
    )
    add("--method", action="append", choices=METHODS, help="a method to compare; repeatable")
    return parser


def _parameter_help() -> str:
    users: dict[tuple[str, Param], list[str]] = {}
    for key, method in OFFERED.items():
        for declaration in declared(method).items():
            users.setdefault(declaration, []).append(key)
    lines = ["steps for --transform:"]
    for key, step in STEPS.items():
        lines.append(f"  {key}: {step.summary}")
        lines += [f"      {n}: {p.allowed}; default {spelled(p.default)}" for n, p in declared(step).items()]
    lines += ["", "parameters for --set:"]
    for (name, param), keys in users.items():
        where = "every method" if len(keys) == len(OFFERED) else ", ".join(keys)
        lines.append(f"  {name} ({where}): {param.allowed}; default {spelled(param.default)}")
        lines.append(textwrap.fill(param.help, 100, initial_indent=" " * 6, subsequent_indent=" " * 6))
    return "\n".join(lines)
