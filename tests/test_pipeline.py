import itertools
from concurrent.futures import ThreadPoolExecutor

import datasets
import pytest
import rdflib
import torch
from transformers import pipeline

from hf_graph2text import Graph, Graph2TextError, model_path, read_graphs

from .support import CASES, EXAMPLES

ADA = [("Ada Lovelace", "birthPlace", "London")]
SAID = "Ada Lovelace was born in London."


@pytest.fixture(scope="module")
def verbalise():
    return pipeline("graph-to-text", model=model_path("kg-en-compact"))


def texts(results):
    return [result["generated_text"] for result in results]


def test_a_result_has_the_text_what_is_missing_and_the_segments(verbalise):
    segment = {"text": SAID, "triples": [list(ADA[0])], "by": "model"}
    verdict = {"missing": [], "doubtful": [], "unsupported": [], "faithful": True}
    assert verbalise(ADA) == {"generated_text": SAID, **verdict, "segments": [segment]}


def test_the_three_stages_give_what_a_call_does(verbalise):
    assert verbalise.postprocess(verbalise.forward(verbalise.preprocess(ADA))) == verbalise(ADA)


def test_every_form_of_input(verbalise):
    rdf = rdflib.Graph().parse(data="@prefix : <urn:x/> . :Ada_Lovelace :birthPlace :London .", format="turtle")
    assert texts(map(verbalise, [Graph.from_triples(ADA), {"triples": ADA}, rdf])) == [SAID] * 3
    column = datasets.Dataset.from_dict({"input": [["Ada_Lovelace | birthPlace | London"]] * 2})
    for several in ([ADA, rdf], (graph for graph in [ADA, ADA]), column, column["input"]):
        assert texts(verbalise(several)) == [SAID] * 2
    assert verbalise([]) == []


def test_a_generator_is_read_lazily(verbalise):
    assert next(verbalise(itertools.repeat(ADA), batch_size=1))["generated_text"] == SAID


@pytest.mark.parametrize("beams", [1, 4])
def test_a_text_does_not_depend_on_its_neighbours(verbalise, toy_graphs, beams):
    graphs = [*read_graphs(CASES / "rdf11_batch_invariance.xml"), *toy_graphs[::9]]
    alone = [verbalise(graph, num_beams=beams) for graph in graphs]
    assert verbalise(graphs, num_beams=beams) == alone == verbalise(graphs[::-1], num_beams=beams, batch_size=5)[::-1]


def test_sampling_with_a_seed_is_that_of_generate(verbalise, graphs):
    options = {"do_sample": True, "num_beams": 1, "temperature": 1.2, "num_return_sequences": 2, "max_new_tokens": 30}
    torch.manual_seed(3)
    sequences = verbalise.model.generate(**verbalise.processor(graphs, return_tensors="pt"), **options)
    torch.manual_seed(3)
    sampled = [result for results in verbalise(graphs, coverage=False, **options) for result in results]
    assert texts(sampled) == verbalise.processor.batch_decode(sequences, graphs=graphs)
    assert all(-20 < result["score"] < 0 for result in sampled)


def test_several_texts_and_their_scores_are_those_of_generate(verbalise, graphs):
    batch = verbalise.processor(graphs, return_tensors="pt")
    stock = verbalise.model.generate(**batch, num_return_sequences=3, return_dict_in_generate=True, output_scores=True)
    ours = [result for results in verbalise(graphs, num_return_sequences=3, coverage=False) for result in results]
    assert texts(ours) == verbalise.processor.batch_decode(stock.sequences, graphs=graphs)
    assert [result["score"] for result in ours] == pytest.approx(stock.sequences_scores.tolist(), abs=1e-4)


def test_a_large_graph_is_said_in_segments(verbalise):
    triples = [("Elder Pier", f"{side} neighbour", f"Quay {side.title()}") for side in ("north", "south", "east")]
    triples += [("Elder Pier", "builder", name) for name in ("Ida Fenwright", "Tom Reed", "Ødön Šimek")]
    triples += [("Elder Pier", "location", "Kestrel Point"), ("Kestrel Point", "country", "Wales")]
    result = verbalise(triples + triples[:1])
    assert result["missing"] == [] and "Ida Fenwright, Tom Reed and Ødön Šimek" in result["generated_text"]
    assert sorted(tuple(t) for segment in result["segments"] for t in segment["triples"]) == sorted(triples)
    assert " ".join(segment["text"] for segment in result["segments"]) == result["generated_text"]


def test_segments_have_the_iris_and_texts_do_not(verbalise):
    results = verbalise(list(read_graphs(EXAMPLES / "ferry.ttl")))
    assert all(t[1].startswith("http") for r in results for segment in r["segments"] for t in segment["triples"])
    assert not any("http" in text for text in texts(results))


def test_a_text_that_is_cut_short_is_reported(verbalise, caplog):
    assert verbalise(ADA, max_new_tokens=2)["missing"] == ["London"]
    assert "cut short" in caplog.text


def test_a_faulty_graph_stops_or_keeps_its_place(verbalise):
    inputs = [ADA, "(w / want-01)", [], ADA]
    with pytest.raises(Graph2TextError, match="its kind is amr"):
        verbalise(inputs)
    results = verbalise(inputs, on_error="skip")
    assert texts(results) == [SAID, "", "", SAID] and "empty" in results[2]["error"]


def test_threads_can_share_one_pipeline(toy_graphs):
    verbalise = pipeline("graph-to-text")
    options = [{}, {"num_beams": 1}, {"num_return_sequences": 2}, {"repetition_penalty": 1.2}]
    calls = [(toy_graphs[i : i + 3], options[i % 4]) for i in range(16)]
    with ThreadPoolExecutor(8) as pool:
        concurrent = list(pool.map(lambda call: verbalise(call[0], **call[1]), calls))
    assert concurrent == [verbalise(graphs, **own) for graphs, own in calls]


@pytest.mark.parametrize("options", [{}, {"do_sample": True, "temperature": 2.0}], ids=["beams", "samples"])
def test_more_texts_than_the_model_has_beams_need_no_other_option(verbalise, graphs, options):
    torch.manual_seed(0)
    found = texts(verbalise(graphs[1], num_return_sequences=6, max_new_tokens=40, **options))
    assert len(found) == 6 and len(set(found)) >= (4 if options else 6)
