"""Keeping what is derived from a frozen object on that object, so that the two are freed together."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def memo(owner: object) -> dict[Hashable, Any]:
    """What has been derived from the owner so far. Nothing in it may refer back to the owner."""
    return cast(dict[Hashable, Any], vars(owner).setdefault("_memo", {}))


def derived(function: Function) -> Function:
    """Compute once for each owner, which is the first argument, and each set of further arguments."""

    @wraps(function)
    def remembered(owner: object, *arguments: Hashable) -> Any:
        known = memo(owner)
        key = (function, *arguments)
        if key not in known:
            known[key] = function(owner, *arguments)
        return known[key]

    return cast(Function, remembered)
