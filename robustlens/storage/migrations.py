"""Bringing the objects of an earlier format up to the current one, one version at a time."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from algorithms.numerics.arrays import Array
from robustlens.storage.codec import decoded

Records = list[dict[str, Any]]
LoadArray = Callable[[str], Array]


def migrate(records: Records, version: int, load_array: LoadArray) -> None:
    for step in MIGRATIONS[version - 1 :]:
        step(records, load_array)


def _from_1(records: Records, load_array: LoadArray) -> None:
    """Transforms became steps with their own settings, and a group's exclusions got a field."""
    for record in records:
        if record["type"] == "read options":
            record["whole_percent"] = True  # 12% was read as 12
    recipes = [record for record in records if record["type"] == "recipe"]
    for recipe in recipes:
        settings = ",".join(f"{name}={recipe.pop(name)}" for name in ("window", "order", "derivative"))
        recipe["steps"] = [f"{n}:{settings}" if n == "savgol" else n for n in recipe.pop("transforms")]
    if not any(reason for recipe in recipes for reason in recipe["excluded"].values()):
        return
    # Format 1 marked a group's exclusions only by their reason, which names the row's own level.
    first = next(place for place, record in enumerate(records) if record["type"] == "table")
    table = decoded(deepcopy(records[: first + 1]), load_array)
    for recipe in recipes:
        columns = [c for c in table.columns if any(r.startswith(c) for r in set(recipe["excluded"].values()))]
        recipe["excluded_groups"] = {
            row: column
            for column in columns
            for row, reason in recipe["excluded"].items()
            if reason == f"{column} is {table.cell(int(row), column) or '(empty)'}"
        }


MIGRATIONS = (_from_1,)
