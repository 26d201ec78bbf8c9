"""Whether two systems' scores differ by more than the choice of test graphs explains."""

from collections.abc import Sequence

import sacrebleu
from sacrebleu.significance import PairedTest

from .protocols import prepared
from .references import reference_streams


def paired_bootstrap(
    baseline: Sequence[str], system: Sequence[str], references: list[list[str]], protocol: str | None = None
) -> float:
    """The p-value of the difference in BLEU (Koehn, 2004), by sacreBLEU with its own fixed seed."""
    (first, targets), (second, _) = (prepared(list(texts), references, protocol) for texts in (baseline, system))
    if first == second:
        # sacreBLEU counts the resamples that differ by more, and with none would give its smallest p.
        return 1.0
    metric = sacrebleu.BLEU(tokenize="none" if protocol else None, force=True, references=reference_streams(targets))
    test = PairedTest([("baseline", first), ("system", second)], {"BLEU": metric}, None, test_type="bs", n_jobs=1)
    return float(test()[1]["BLEU"][1].p_value)  # type: ignore[arg-type, union-attr]
