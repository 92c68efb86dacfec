"""The preparation steps, one in each file."""

from algorithms import InputError
from algorithms.params import declared
from robustlens.steps.baseline import BaselineCorrection
from robustlens.steps.despike import Despike
from robustlens.steps.log import Absorbance, CentredLogRatio, Log
from robustlens.steps.normalising import MSC, SNV, Area
from robustlens.steps.savgol import SavitzkyGolay
from robustlens.steps.step import Step

# In the order of the window's list.
STEPS: dict[str, type[Step]] = {
    step.key: step
    for step in (
        Log,
        CentredLogRatio,
        Area,
        Despike,
        Absorbance,
        BaselineCorrection,
        SNV,
        MSC,
        SavitzkyGolay,
    )
}


def parse_step(text: str) -> Step:
    """The step that NAME or NAME:SETTING=VALUE,… spells."""
    key, _, settings = (part.strip() for part in text.partition(":"))
    if key not in STEPS:
        raise InputError(f"There is no transform {key!r}. Choose from {', '.join(STEPS)}.")
    known = declared(STEPS[key])
    values = {}
    for setting in filter(str.strip, settings.split(",")):
        name, _, value = (part.strip() for part in setting.partition("="))
        if name not in known:
            raise InputError(f"{key} has no setting {name!r}. It has {', '.join(known) or 'none'}.")
        values[name] = known[name].parse(name, value)
    return STEPS[key](**values)
