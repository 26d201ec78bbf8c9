"""The one owner of what a text misses, gets wrong or adds."""

from ..exports import on_first_use

_MODULES = {
    "Judge": "verdicts",
    "load_judge": "checking",
    "JudgeModel": "judge_model",
    "TrainedJudge": "trained_judge",
}
__all__ = list(_MODULES)
__getattr__ = on_first_use(__name__, _MODULES)
