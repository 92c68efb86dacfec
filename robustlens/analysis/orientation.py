"""Keeping the picture the same way round when a fit is repeated."""

from robustlens.results.model import Part
from robustlens.results.run import Run


def oriented_like(run: Run, earlier: Run | None) -> Run:
    """Marks the components whose sign has turned, if only exclusions and edits have changed since.

    Their axes are drawn backwards. The numbers stay, so that they are those of the same fit by a command.
    """
    if not earlier or not _repeats(run, earlier):
        return run
    before = {part.group: part for part in earlier.model.parts}
    mirrored = {}
    for part in run.model.parts:
        if part.group in before:
            turned = _turned(part, before[part.group]) ^ set(earlier.mirrored.get(part.group, ()))
            if turned:
                mirrored[part.group] = tuple(sorted(turned))
    return run.amended(mirrored=mirrored) if mirrored else run


def _turned(now: Part, then: Part) -> set[int]:
    pairs = zip(now.projection.components, then.projection.components, strict=False)
    return {j for j, (one, other) in enumerate(pairs) if one @ other < 0}


def _repeats(run: Run, earlier: Run) -> bool:
    same_settings = run.recipe.for_other_samples() == earlier.recipe.for_other_samples()
    return same_settings and run.model.layout.names == earlier.model.layout.names
