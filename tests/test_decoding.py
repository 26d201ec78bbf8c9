"""The fast search against Transformers' own."""

import pytest
import torch
from torch.testing import assert_close
from transformers import GenerationMixin

from hf_graph2text.hub.loading import load
from hf_graph2text.modules import beam_search
from hf_graph2text.modules.stepping import TorchDecoder

from .support import tiny_model

SEARCHES = [
    {"num_beams": 1},
    {"num_beams": 4, "early_stopping": True},
    {"num_beams": 3, "early_stopping": False, "length_penalty": 2.0},
    {"num_beams": 3, "early_stopping": False, "length_penalty": 0.0, "num_return_sequences": 3},
    {"num_beams": 2, "max_new_tokens": 5},
]


def stock(model, **options):
    return GenerationMixin.generate(model, **options)


def words(processor, sequences):
    """Up to the end token, with which stock beam search also pads if the padding token's id is 0."""
    return [text.partition("</s>")[:2] for text in processor.tokenizer.batch_decode(sequences)]


@pytest.mark.parametrize("options", SEARCHES, ids=str)
def test_the_shipped_model_writes_the_same_texts(toy_graphs, options):
    model, processor = load("kg-en-compact")
    batch = processor(toy_graphs[::6], return_tensors="pt")
    assert beam_search.plain_search(beam_search.settings_of(model.generation_config.to_dict(), options))
    assert words(processor, model.generate(**batch, **options)) == words(processor, stock(model, **batch, **options))


@pytest.mark.parametrize("form", ["vectors", "bias", "none"])
@pytest.mark.parametrize("options", SEARCHES, ids=str)
def test_random_weights_give_the_same_texts_and_scores(processor, graphs, form, options):
    model = tiny_model(processor, relation_attention=form)
    model.backbone.final_logits_bias[0, processor.tokenizer.eos_token_id] = 2.0
    batch, options = processor(graphs, return_tensors="pt"), {"max_new_tokens": 12, **options}
    how = beam_search.plain_search(beam_search.settings_of(model.generation_config.to_dict(), options))
    sequences, scores = map(torch.tensor, beam_search.search(TorchDecoder(model, **batch), len(graphs), how))
    expected = stock(model, **batch, **options, return_dict_in_generate=True, output_scores=True)
    assert words(processor, sequences) == words(processor, expected.sequences)
    if options["num_beams"] > 1:
        assert_close(scores, expected.sequences_scores, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("beams", [1, 3])
def test_cached_and_uncached_decoding_agree(model, processor, graphs, beams):
    batch = {**processor(graphs, return_tensors="pt"), "num_beams": beams, "max_new_tokens": 10}
    assert torch.equal(model.generate(**batch), model.generate(**batch, use_cache=False))


def test_options_that_the_fast_search_lacks_take_effect(model, processor, graphs):
    batch = {**processor(graphs, return_tensors="pt"), "max_new_tokens": 10}
    first = model.generate(**batch)[0, 1].item()
    assert first not in model.generate(**batch, suppress_tokens=[first])


def test_a_placeholder_that_the_graph_lacks_is_never_written(model, processor, graphs):
    model.backbone.final_logits_bias[0, processor.placeholder_token_ids] = 9.0
    batch = processor(graphs, return_tensors="pt")
    for options in ({"num_beams": 3}, {"do_sample": True}):
        written = model.generate(**batch, max_new_tokens=20, **options)
        for source, text in zip(batch["input_ids"].tolist(), written.tolist(), strict=True):
            used = set(text) & set(processor.placeholder_token_ids)
            assert used and used <= set(source)
