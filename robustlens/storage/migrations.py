"""Bringing the objects of an earlier format up to the current one, one version at a time."""

from dataclasses import replace
from typing import Any

from robustlens.data.table import Table, as_text
from robustlens.storage.codec import Decoder

Record = dict[str, Any]


def migrate(decoder: Decoder, version: int) -> None:
    """Change the decoder's records in place. New ones go at the end, so that no place moves."""
    for step in MIGRATIONS[version - 1 :]:
        step(decoder)


def _records(decoder: Decoder, kind: str) -> list[Record]:
    return [record for record in decoder.records if record["type"] == kind]


def _added(decoder: Decoder, kind: str, **fields: Any) -> int:
    decoder.records.append({"type": kind, **fields})
    return len(decoder.records) - 1


def _from_1(decoder: Decoder) -> None:
    """Transforms became steps with their own settings, and a group's exclusions got a field."""
    for options in _records(decoder, "read options"):
        options["whole_percent"] = True  # 12% was read as 12
    for recipe in _records(decoder, "recipe"):
        settings = ",".join(f"{name}={recipe.pop(name)}" for name in ("window", "order", "derivative"))
        recipe["steps"] = [f"{n}:{settings}" if n == "savgol" else n for n in recipe.pop("transforms")]
        if any(recipe["excluded"].values()):
            table = decoder.object(decoder.records.index(_records(decoder, "table")[0]))
            recipe["excluded_groups"] = _excluding_columns(table, recipe["excluded"])


def _excluding_columns(table: Table, excluded: dict[str, str]) -> dict[str, str]:
    """Format 1 marked a group's exclusions only by their reason, which names the row's own level."""
    reasons = set(excluded.values())
    columns = [column for column in table.columns if any(reason.startswith(column) for reason in reasons)]
    return {
        row: column
        for column in columns
        for row, reason in excluded.items()
        if reason == f"{column} is {as_text(table.column(column)[int(row)]) or '(empty)'}"
    }


def _from_2(decoder: Decoder) -> None:
    """A model became a list of parts, and new samples the list of the tables that they came in."""
    for note in _records(decoder, "note"):
        kind = note.pop("remedy", "")
        note["kind"] = "zeros" if kind == "offset" else kind
    _split_models(decoder)
    sessions = _records(decoder, "session")
    kept = sessions[0].get("batches", []) if sessions else []
    for run in _records(decoder, "run"):
        run["new"] = run.pop("batch", None)
        is_new = decoder.records[run["model"]]["training"] is not None
        run["batches"] = _batches(decoder, run, kept) if is_new else []
    for session in sessions:
        if not kept and session["run"] is not None:
            run = decoder.records[session["run"]]
            session["batches"] = (run if run["new"] is None else decoder.records[run["new"]])["batches"]


def _split_models(decoder: Decoder) -> None:
    """A model with groups was a copy of one of them, and listed a whole model for each."""
    models = {place: record for place, record in enumerate(decoder.records) if record["type"] == "model"}
    parts = {place: _part(decoder, model) for place, model in models.items()}
    for place, model in models.items():
        model["parts"] = [parts[each] for each in model.pop("groups", None) or [place]]
    for training in _records(decoder, "training"):
        for name in ("scores", "distances", "baseline"):
            del training[name]


def _part(decoder: Decoder, model: Record) -> int:
    fields = {name: model.pop(name) for name in ("preparation", "projection", "judge", "variances")}
    if model["training"] is not None:
        training = decoder.records[model["training"]]
        kept = {name: training[name] for name in ("size", "scores", "distances")}
        fields["remembered"] = _added(decoder, "remembered", regular=training["baseline"], **kept)
    return _added(
        decoder, "part", group=model.pop("group", ""), variance_ratios=model.pop("spectrum"), **fields
    )


def _batches(decoder: Decoder, run: Record, kept: list[int]) -> list[int] | list[Table]:
    """A run knew only the name, size and origin of each batch. The session may have `kept` their tables."""
    place = decoder.records[run["dataset"]]["table"]
    stretches = [decoder.records[each] for each in run.get("batches", [])]
    if kept and [each["size"] for each in stretches] == [len(decoder.object(each)) for each in kept]:
        return kept
    if len(stretches) < 2:
        return [place]
    whole = decoder.object(place)
    tables = []
    start = 0
    for each in stretches:
        table = whole.take(slice(start, start + each["size"]))
        tables.append(replace(table, name=each["name"], notes=(), origin=decoder.object(each["origin"])))
        start += each["size"]
    return tables


MIGRATIONS = (_from_1, _from_2)
