"""Write a loaded model or judge as a folder of ONNX networks."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import Graph2TextError
from ..hub.saving import FORMAT_VERSION
from ..path_encoders import ConvolutionPaths, SelfAttentionPaths, WholePaths
from .building import WEIGHTS, Network, Value, Weights, array
from .folders import MANIFEST, TOKENIZER
from .stacks import stack_of
from .transformer import Transformer

_NEVER = -1e30


def convert_model(model: Any, processor: Any, folder: Path, quantised: bool) -> None:
    config, stacks = model.config, [stack_of(part) for part in (model.backbone.get_encoder(), model.get_decoder())]
    with (folder / WEIGHTS).open("wb") as file:
        weights = Weights(file, quantised)
        encoder = Transformer(net := Network(weights), stacks[0])
        states = encoder.embedded(net.input("input_ids", np.int64, "graphs", "tokens"))
        states = _with_factors(net, states, model.factors) if model.factors else states
        memory = encoder.encode(states, model.relations, _pairs(net, model.relations))
        reader = Transformer(net, stacks[1])
        crossing = [layer.cross_attention for layer in stacks[1].layers if layer.cross_attention]
        source = reader.stacked([value for layer in crossing for value in reader.keys_and_values(layer, memory)])
        net.save(folder / "encoder.onnx", {"keys_and_values": source})

        decoder = Transformer(net := Network(weights), stacks[1])
        net.save(folder / "decoder.onnx", decoder.decode())
        _output_layer(Network(weights), model, None, folder / "vocabulary.onnx")
        if processor.shortlist:
            listed = [processor.tokenizer.pad_token_id, *processor.shortlist]
            _output_layer(Network(weights), model, listed, folder / "shortlist.onnx")
    settings = {
        "generation": model.generation_config.to_diff_dict(),
        "terms": config.terms,
        "vocabulary": config.backbone_config.vocab_size,
        "positions": None if stacks[1].positions is None else len(stacks[1].positions),
        "placeholders": config.placeholder_token_ids or [],
        "processor": processor.settings,
    }
    _describe(folder, processor.tokenizer, quantised, settings)


def convert_judge(model: Any, tokenizer: Any, folder: Path, quantised: bool) -> None:
    with (folder / WEIGHTS).open("wb") as file:
        encoder = Transformer(net := Network(Weights(file, quantised)), stack_of(model.backbone.encoder))
        tokens, roles = (net.input(name, np.int64, "graphs", "tokens") for name in ("input_ids", "role_ids"))
        states = net(
            "Add", encoder.embedded(tokens), net("Gather", model.role_scale * array(model.roles.weight), roles)
        )
        states = encoder.encode(states, model.relations, _pairs(net, model.relations))
        logits = net("Add", net("MatMul", states, array(model.verdicts.weight).T), array(model.verdicts.bias))
        net.save(folder / "judge.onnx", {"logits": net("Mul", logits, model.logit_scale)})
    thresholds = {name: getattr(model.config, name) for name in ("fact_threshold", "word_threshold")}
    _describe(folder, tokenizer, quantised, {"thresholds": thresholds})


def _describe(folder: Path, tokenizer: Any, quantised: bool, settings: dict[str, Any]) -> None:
    (folder / TOKENIZER).write_text(tokenizer.backend_tokenizer.to_str(), encoding="utf-8")
    tokens = {name: getattr(tokenizer, name) for name in ("eos_token_id", "pad_token_id")}
    manifest = {"format_version": FORMAT_VERSION, "int8": quantised, "tokens": tokens, **settings}
    (folder / MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False), encoding="utf-8")


def _output_layer(net: Network, model: Any, listed: list[int] | None, file: Path) -> None:
    """With a shortlist, the columns are its tokens and then each graph's own."""
    table, bias = array(model.get_output_embeddings().weight), getattr(model.backbone, "final_logits_bias", None)
    bias, rows = None if bias is None else array(bias)[0], listed or slice(None)
    states = net.input("states", np.float32, "graphs", "beams", table.shape[1])
    states = net("Mul", states, model.output_scale)
    # Most of what int8 loses, it loses in this layer, and a shortlist's is small.
    logits = net.product(states, table[rows], None if bias is None else bias[rows], is_exact=bool(listed))
    if listed:
        own = net.input("own_tokens", np.int64, "graphs", "tokens")
        more = net("MatMul", states, net("Transpose", net("Gather", table, own), perm=[0, 2, 1]))
        more = more if bias is None else net("Add", more, net("Unsqueeze", net("Gather", bias, own), [1]))
        logits = net("Concat", logits, more, axis=-1)
    log_probs = net("LogSoftmax", net("Add", logits, net.input("mask", np.float32, "graphs", 1, "columns")), axis=-1)
    best, columns = net.several("TopK", 2, log_probs, net.input("count", np.int64, 1))
    net.save(file, {"log_probs": log_probs, "best": best, "columns": columns}, integers=("columns",))


def _with_factors(net: Network, tokens: Value, factors: Any) -> Value:
    ids = net("Add", net.input("factor_ids", np.int64, "graphs", "tokens", len(factors.offsets)), factors.offsets)
    joined = net("Concat", tokens, net("Reshape", net("Gather", array(factors.table.weight), ids), [0, 0, -1]), axis=-1)
    return net("Add", tokens, _dense(net, joined, factors.projection))


def _pairs(net: Network, relations: Any) -> Value | None:
    """The vector of the path between each two tokens."""
    if relations is None:
        return None
    paths, rows = relations.paths, net.input("relation_ids", np.int64, "graphs", "tokens", "tokens")
    if type(paths) is WholePaths:
        return net("Gather", array(paths.weight), rows)
    if type(paths) not in (SelfAttentionPaths, ConvolutionPaths):
        raise Graph2TextError(f"the path encoder {type(paths).__name__} cannot be exported")
    ids = net.input("path_steps", np.int64, "graphs", "paths", "steps")
    compose = _by_self_attention if type(paths) is SelfAttentionPaths else _by_convolution
    return net("GatherND", compose(net, paths, ids), net("Unsqueeze", rows, [3]), batch_dims=1)


def _by_self_attention(net: Network, paths: Any, ids: Value) -> Value:
    size, mask = paths.steps.embedding_dim, net("Where", net("Less", ids, 0), _NEVER, 0.0)
    places = net("Cast", net("Range", 0, net("Gather", net("Shape", ids), 2), 1), to=1)
    rates, phases = map(array, paths.waves())
    angles = net("Add", net("Mul", net("Unsqueeze", places, [1]), rates), phases)
    steps = net("Add", net("Gather", array(paths.steps.weight), net("Max", ids, 0)), net("Sin", angles))
    query, key, value = net.several("Split", 3, _dense(net, steps, paths.attention), axis=-1, num_outputs=3)
    scores = net("Mul", net("MatMul", query, net("Transpose", key, perm=[0, 1, 3, 2])), size**-0.5)
    weights = net("Softmax", net("Add", scores, net("Unsqueeze", mask, [2])), axis=-1)
    states = net("Add", steps, net("MatMul", weights, value))
    shares = _dense(net, net("Tanh", _dense(net, states, paths.pooling[0])), paths.pooling[2])
    shares = net("Softmax", net("Add", shares, net("Unsqueeze", mask, [3])), axis=2)
    return net("ReduceSum", net("Mul", shares, states), [2], keepdims=0)


def _by_convolution(net: Network, paths: Any, ids: Value) -> Value:
    size = paths.steps.embedding_dim
    kernel = array(paths.kernel.weight).reshape(size, size, 1, -1)
    width = kernel.shape[-1]
    ids = net("Pad", ids, [0, width - 1], -1, [2])
    real = net("Cast", net("GreaterOrEqual", ids, 0), to=1)
    steps = net("Mul", net("Gather", array(paths.steps.weight), net("Max", ids, 0)), net("Unsqueeze", real, [3]))
    windows = net("Relu", net("Conv", net("Transpose", steps, perm=[0, 3, 1, 2]), kernel, array(paths.kernel.bias)))
    # The first window always counts, and a later one if it ends within its path.
    counted = net("Pad", net("Slice", real, [width], [2**31], [2]), [1, 0], 1.0, [2])
    best = net("ReduceMax", net("Mul", windows, net("Unsqueeze", counted, [1])), [3], keepdims=0)
    return net("Transpose", best, perm=[0, 2, 1])


def _dense(net: Network, states: Value, layer: Any) -> Value:
    """A layer that is too small to be worth quantising."""
    result = net("MatMul", states, array(layer.weight).T)
    return result if layer.bias is None else net("Add", result, array(layer.bias))
