"""Orange's header: a line of names, one of types or levels, and one of roles, which may be blank."""

from robustlens.readers.text.structure import Record, Structure, clean_name
from robustlens.wording import listed

_NUMBER_TYPES = ("c", "continuous")
_LABEL_TYPES = ("d", "discrete", "s", "string", "text", "t", "time")
_ROLES = {"class", "meta", "ignore", "weight", "c", "m", "i", "w"}


def orange_structure(records: list[Record]) -> Structure | None:
    if len(records) < 3 or records[1].line != records[0].line + 1:
        return None
    types = [cell.strip() for cell in records[1].cells]
    above = records[:2]
    roles = []
    if records[2].line == records[1].line + 1:
        above = records[:3]
        roles = [_roles_in(cell) for cell in records[2].cells]
    body = records[len(above) :]
    if not body or not _are_types(types) or not all(words <= _ROLES for words in roles):
        return None
    names = [clean_name(cell) for cell in records[0].cells]
    labels = _label_columns(types[: len(names)], roles[: len(names)])
    structure = Structure(names, body, records[0].line, above, labels)
    words = "The header has Orange's three lines."
    if labels:
        words += f" By it, these are no variables: {listed(names[j] for j in sorted(labels))}."
    structure.remark(words, unsure=False)
    return structure


def _roles_in(cell: str) -> set[str]:
    """Without the attributes, which are written as key=value."""
    return {word for word in cell.split() if "=" not in word}


def _are_types(cells: list[str]) -> bool:
    """A list of levels, with spaces between them, can stand for a type."""
    known = all(cell in ("", *_NUMBER_TYPES, *_LABEL_TYPES) or " " in cell for cell in cells)
    return known and any(cell in _NUMBER_TYPES for cell in cells)


def _label_columns(types: list[str], roles: list[set[str]]) -> set[int]:
    by_type = {j for j, kind in enumerate(types) if kind not in ("", *_NUMBER_TYPES)}
    by_role = {j for j, words in enumerate(roles) if words}
    return by_type | by_role
