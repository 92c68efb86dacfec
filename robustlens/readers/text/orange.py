"""Orange's header: lines of names, types and roles, or flags before each name, as in cD#kind."""

import re

from robustlens.readers.text.structure import Record, Structure, clean_name
from robustlens.wording import listed

_NUMBER_TYPES = ("c", "continuous")
_LABEL_TYPES = ("d", "discrete", "s", "string", "text", "t", "time")
_ROLES = {"class", "meta", "ignore", "weight", "c", "m", "i", "w"}
_SURE_WORDS = {*_NUMBER_TYPES, "discrete", "class", "meta", "ignore"}
_FLAGGED = re.compile(r"(?P<flags>[cmi][CDST]?|[CDST][cmi]?)#(?P<name>.+)")


def orange_structure(records: list[Record]) -> Structure | None:
    return _of_three_lines(records) or _of_one_line(records)


def _of_three_lines(records: list[Record]) -> Structure | None:
    top = records[0].line
    above = [record for record in records[:3] if record.line < top + 3]  # a blank line is no record
    lines = {record.line - top: record.cells for record in above}
    types = [cell.strip() for cell in lines.get(1, [])]
    roles = [_roles_in(cell) for cell in lines.get(2, [])]
    body = records[len(above) :]
    if not body or not _are_declarations(types, set().union(*roles)):
        return None
    names = [clean_name(cell) for cell in records[0].cells]
    labels = _label_columns(types[: len(names)], roles[: len(names)])
    return _remarked(Structure(names, body, top, above, labels), "three lines")


def _of_one_line(records: list[Record]) -> Structure | None:
    """S#1 and S#2 alone are rather the names of samples."""
    header, *body = records
    names = [clean_name(cell) for cell in header.cells]
    flagged = {j: found for j, name in enumerate(names) if (found := _FLAGGED.fullmatch(name))}
    if not body or not any(found["name"][0].isalpha() for found in flagged.values()):
        return None
    for j, found in flagged.items():
        names[j] = found["name"]
    labels = {j for j, found in flagged.items() if found["flags"] != "C"}
    return _remarked(Structure(names, body, header.line, [header], labels), "flags before its names")


def _remarked(structure: Structure, form: str) -> Structure:
    words = f"The header has Orange's {form}."
    if structure.labels:
        names = listed(structure.names[j] for j in sorted(structure.labels))
        words += f" By it, these are no variables: {names}."
    structure.remark(words, unsure=False)
    return structure


def _roles_in(cell: str) -> set[str]:
    """Without the attributes, which are written as key=value."""
    return {word for word in cell.split() if "=" not in word}


def _are_declarations(types: list[str], roles: set[str]) -> bool:
    """A list of levels, with spaces between them, can stand for a type. A lone d, s or m may be a unit."""
    known = all(cell in ("", *_NUMBER_TYPES, *_LABEL_TYPES) or " " in cell for cell in types)
    is_plain = not _SURE_WORDS.isdisjoint([*types, *roles - {"c"}])
    return known and roles <= _ROLES and is_plain


def _label_columns(types: list[str], roles: list[set[str]]) -> set[int]:
    by_type = {j for j, kind in enumerate(types) if kind not in ("", *_NUMBER_TYPES)}
    by_role = {j for j, words in enumerate(roles) if words}
    return by_type | by_role
