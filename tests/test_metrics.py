import evaluate
import pytest
import sacrebleu

from hf_graph2text import Graph2TextError
from hf_graph2text.metrics import Bleu, ChrF, Meteor
from hf_graph2text.metrics.protocols import prepared

TEXTS = ["The pier is in Wales.", "Ida built the long bridge in 1901."]
REFERENCES = [["The old pier is found in the north of Wales."], ["Ida built it.", "Ida built the long bridge.", "No."]]
STREAMS = [[REFERENCES[0][0], REFERENCES[1][0]], [None, REFERENCES[1][1]], [None, REFERENCES[1][2]]]


def test_bleu_and_chrf_are_sacrebleus_with_any_number_of_references():
    assert (
        Bleu().compute(predictions=TEXTS, references=REFERENCES)["bleu"] == sacrebleu.corpus_bleu(TEXTS, STREAMS).score
    )
    chrf = sacrebleu.corpus_chrf(TEXTS, STREAMS, word_order=2).score
    assert ChrF().compute(predictions=TEXTS, references=REFERENCES)["chrf"] == chrf


def test_an_empty_reference_does_not_lift_the_brevity_penalty():
    padded = [[*REFERENCES[0], "", ""], REFERENCES[1]]
    assert Bleu().compute(predictions=TEXTS, references=padded) == Bleu().compute(
        predictions=TEXTS, references=REFERENCES
    )


def test_meteor_matches_stems_and_takes_the_best_reference():
    scores = Meteor().compute(predictions=["piers stand"], references=[["nothing alike", "pier stands"]])
    # Both words match in one chunk, so only the fragmentation penalty is left.
    assert scores["meteor"] == pytest.approx(100 * (1 - 0.5 * (1 / 2) ** 3))
    assert "not-java-meteor" in scores["meteor_signature"]


@pytest.mark.parametrize("metric", [Bleu, ChrF, Meteor])
def test_batches_add_up(metric):
    piecewise = metric()
    for text, references in zip(TEXTS, REFERENCES, strict=True):
        piecewise.add_batch(predictions=[text], references=[references])
    assert isinstance(piecewise, evaluate.Metric)
    assert piecewise.compute() == metric().compute(predictions=TEXTS, references=REFERENCES)


def test_the_webnlg_2017_protocol():
    texts, references = prepared(["Ida's 1,200.5-m Pier."], [["A.", "b", "c", "d"]], "webnlg-2017")
    assert (texts, references) == (["ida ' s 1 , 200 . 5 - m pier ."], [["a .", "b", "c"]])


def test_a_text_without_a_reference_is_refused():
    with pytest.raises(Graph2TextError, match="prediction 2 has no reference"):
        Bleu().compute(predictions=TEXTS, references=[["A."], [""]])
