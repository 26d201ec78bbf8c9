import itertools

import pytest
import torch
from torch.nn.functional import cross_entropy
from torch.testing import assert_close

from hf_graph2text import Graph2TextConfig, Graph2TextError, Graph2TextProcessor
from hf_graph2text.modules.attention import Relations, relation_attention
from hf_graph2text.modules.losses import summed_cross_entropy
from hf_graph2text.training.cpu import CpuShortcuts

from .support import first_references, tiny_model

FORMS = ["vectors", "bias", "none"]
LOSSES = ["lm_loss", "triple_loss", "graph_loss"]


@pytest.fixture
def batch(processor, graphs):
    return processor(graphs, text=first_references(graphs), return_tensors="pt")


@pytest.mark.parametrize("paths", [3, 40], ids=["projected by path", "looked up by pair"])
def test_relation_attention_is_equations_1_to_3(paths):
    torch.manual_seed(0)
    query, key, value = torch.randn(3, 2, 2, 5, 4).unbind()
    relations = Relations(torch.randint(paths, (2, 5, 5)), torch.randn(paths, 4), torch.randn(paths, 4))
    lengths = [5, 3]
    mask = (torch.arange(5) < torch.tensor(lengths)[:, None])[:, None, None]
    output, _ = relation_attention(query, key, value, mask, relations, scaling=0.5)
    for b, h, i in itertools.product(range(2), range(2), range(5)):
        path, others = relations.rows[b, i], range(lengths[b])
        scores = torch.stack([query[b, h, i] @ (key[b, h, j] + relations.keys[path[j]]) / 2 for j in others])
        expected = sum(scores.softmax(0)[j] * (value[b, h, j] + relations.values[path[j]]) for j in others)
        assert_close(output[b, i, h], expected)


def test_the_scalar_bias_is_one_number_for_each_path_and_head(processor, batch):
    relations = tiny_model(processor, relation_attention="bias").relations
    ids = batch["relation_ids"][1:2]
    bias = relations(ids)
    for h, i, j in itertools.product(range(2), range(ids.shape[1]), (0, 4)):
        assert_close(bias[0, h, i, j], relations.projections[0].weight[h] @ relations.paths.weight[ids[0, i, j]])


@pytest.mark.parametrize("form", FORMS)
def test_relations_matter_unless_switched_off(processor, batch, form):
    model = tiny_model(processor, relation_attention=form)
    changed = model(**{**batch, "relation_ids": batch["relation_ids"].transpose(1, 2)})
    assert torch.equal(model(**batch).logits, changed.logits) == (form == "none")


def test_the_biaffine_loss_is_equations_6_to_13(model):
    head = model.triple_head
    for parameter in head.parameters():
        torch.nn.init.normal_(parameter, std=0.3)
    states, lengths = torch.randn(2, 5, 32), [5, 3]
    arcs = torch.tensor([[[4, 3, 2], [1, 2, 1], [4, 2, 0]], [[1, 2, 3], [-100] * 3, [-100] * 3]])
    loss, arc_logits, _ = head(states, torch.arange(5) < torch.tensor(lengths)[:, None], arcs)
    expected = 0
    for text, (h, m, label) in [(0, arcs[0, 0]), (0, arcs[0, 1]), (0, arcs[0, 2]), (1, arcs[1, 0])]:
        u, v, modifier = head.arc_bilinear.weight, head.arc_bilinear.bias, head.arc_modifier(states[text, m])
        scores = torch.stack([r @ u @ modifier + r @ v for r in head.arc_head(states[text, : lengths[text]])])
        assert_close(arc_logits[text, m, : lengths[text]], scores)
        left, right = head.label_head(states[text, h]), head.label_modifier(states[text, m])
        bilinear = torch.stack([right @ weights.view(4, 4) @ left for weights in head.label_bilinear.weight])
        labels = bilinear + head.label_linear.weight @ torch.cat([left, right]) + head.label_linear.bias
        expected = expected - scores.log_softmax(0)[h] - labels.log_softmax(0)[label]
    assert_close(loss, expected)


@pytest.mark.parametrize("bf16", [False, True])
def test_a_batch_without_arcs_has_no_triple_loss_and_still_trains(model, batch, bf16):
    with torch.autocast("cpu", torch.bfloat16, enabled=bf16), CpuShortcuts():
        output = model.train()(**{**batch, "arcs": batch["arcs"][:, :0]})
    output.loss.backward()
    assert output.triple_loss == 0
    assert all(parameter.grad.count_nonzero() == 0 for parameter in model.triple_head.parameters())


def test_the_loss_is_equation_16(model, batch):
    output = model.train()(**batch)
    assert_close(output.loss, output.lm_loss + 0.05 * output.triple_loss + 0.15 * output.graph_loss)
    assert_close(output.lm_loss, cross_entropy(output.logits.transpose(1, 2), batch["labels"]))
    assert_close(output.graph_loss, cross_entropy(output.graph_logits.transpose(1, 2), batch["graph_labels"]))
    assert len(output.label_logits) == (batch["arcs"][..., 0] >= 0).sum()
    assert_close(model(**batch, loss_only=True).loss, output.loss)


@pytest.mark.parametrize("smoothing", [0.0, 0.1])
def test_summed_cross_entropy_is_pytorchs(smoothing):
    logits, labels = torch.randn(6, 9, requires_grad=True), torch.randint(9, (6,))
    ours = 3 * summed_cross_entropy(logits, labels, smoothing)
    plain = 3 * cross_entropy(logits, labels, reduction="sum", label_smoothing=smoothing)
    assert_close(ours, plain)
    assert_close(torch.autograd.grad(ours, logits), torch.autograd.grad(plain, logits))


@pytest.mark.parametrize("form", FORMS)
def test_padding_changes_nothing(processor, graphs, batch, form):
    model = tiny_model(processor, relation_attention=form)
    summed = {"loss_counts": torch.ones(3)}
    together = model(**batch, **summed)
    alone = [model(**processor([g], text=g.references[:1], return_tensors="pt"), **summed) for g in graphs]
    for row, output in enumerate(alone):
        assert_close(together.logits[row, : output.logits.shape[1]], output.logits[0], atol=1e-4, rtol=1e-4)
    for name in LOSSES:
        assert_close(together[name], sum(output[name] for output in alone))


def test_one_encoder_pass_serves_all_of_a_graphs_texts(model, processor, graphs):
    texts = [[graphs[0].references[0], "Another text."], [graphs[1].references[0]]]
    shared = processor(graphs[:2], text=texts, return_tensors="pt")
    apart = processor([graphs[0], *graphs[:2]], text=texts[0] + texts[1], return_tensors="pt")
    assert len(shared["input_ids"]) == 2
    for name in ["logits", *LOSSES]:
        assert_close(model(**shared)[name], model(**apart)[name], atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("name", LOSSES)
def test_each_loss_reaches_the_shared_weights(model, batch, name):
    model.train()(**batch)[name].backward()
    encoder, decoder = model.backbone.get_encoder(), model.get_decoder()
    for layer in (encoder.layers[0].fc1, decoder.layers[0].fc1, model.relations.paths, model.get_input_embeddings()):
        assert layer.weight.grad.abs().max() > 0


@pytest.mark.parametrize("dropped", [("triple",), ("graph",), ()])
def test_dropping_a_head_changes_no_text(model, batch, tmp_path, dropped):
    before = model.generate(**batch, max_new_tokens=8)
    model.drop_heads(*dropped)
    model.save_pretrained(tmp_path)
    loaded, report = type(model).from_pretrained(tmp_path, output_loading_info=True)
    assert not any(report.values())
    assert torch.equal(loaded.generate(**batch, max_new_tokens=8), before)
    output = loaded(**batch)
    assert (output.triple_loss is None) == (dropped != ("graph",))
    assert (output.graph_loss is None) == (dropped != ("triple",))
    loaded.attach_heads()
    assert all(loaded(**batch)[name].isfinite() for name in LOSSES)


def test_a_weight_of_zero_builds_no_head(processor, batch):
    model = tiny_model(processor, triple_loss_weight=0.0, graph_loss_weight=0.0)
    output = model(**batch)
    assert (model.triple_head, model.graph_head, output.triple_loss, output.graph_loss) == (None,) * 4
    assert output.loss == output.lm_loss


def test_loss_1_without_edge_labels_ignores_them(processor, batch):
    relabelled = {**batch, "arcs": batch["arcs"] * torch.tensor([1, 1, 0])}
    for predicts in (True, False):
        model = tiny_model(processor, predict_arc_labels=predicts)
        assert (model(**batch).triple_loss != model(**relabelled).triple_loss) == predicts


def test_loss_2_without_edge_labels_and_in_random_order(toy_graphs, graphs):
    def linearised(text="A text.", **settings):
        processor = Graph2TextProcessor.fit(toy_graphs, merges=10, **settings)
        return processor.tokenizer.convert_ids_to_tokens(processor.encode(graphs[1], text)["graph_labels"])

    plain = linearised()
    assert linearised(linearise_edge_labels=False) == [t for t in plain if not t.startswith(("<pred", "<inverse"))]
    shuffled = [linearised(text, linearisation="random") for text in "abcdef"]
    assert all(sorted(tokens) == sorted(plain) for tokens in shuffled)
    assert any(tokens != plain for tokens in shuffled)


def test_a_tiny_model_overfits_a_few_graphs(model, processor, graphs, batch):
    optimiser = torch.optim.Adam(model.train().parameters(), lr=5e-3)
    for _ in range(150):
        optimiser.zero_grad()
        model(**batch).loss.backward()
        optimiser.step()
    texts = processor.batch_decode(model.eval().generate(**batch), graphs=graphs)
    assert texts == first_references(graphs)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"relation_attention": "matrix"}, "relation_attention"),
        ({"graph_loss_weight": -1.0}, "negative"),
        ({"format_version": 99}, "upgrade"),
    ],
)
def test_wrong_settings_are_named(settings, cause):
    with pytest.raises(Graph2TextError, match=cause):
        Graph2TextConfig(**settings)
