"""A stack's layers as ONNX. States are [graphs, tokens, width], and a head's are [graphs, heads, tokens, size]."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .building import MICROSOFT, Network, Value, array
from .stacks import Attention, FeedForward, Layer, Stack

_SWAP_HEADS_AND_TOKENS = [0, 2, 1, 3]


class Transformer:
    def __init__(self, network: Network, stack: Stack) -> None:
        self.net, self.stack = network, stack

    def embedded(self, tokens: Value) -> Value:
        found = self.net("Gather", self.stack.embeddings, tokens)
        return found if self.stack.embedding_scale == 1 else self.net("Mul", found, self.stack.embedding_scale)

    def encode(self, states: Value, relations: Any, pairs: Value | None) -> Value:
        """The graphs of a batch are equally long. `pairs` ([graphs, tokens, tokens, size]) are their paths' vectors."""
        net = self.net
        places = net("Range", 0, net("Gather", net("Shape", states), 1), 1)
        bias = self._bias(net("Sub", places, net("Unsqueeze", places, [1])))
        projections = [array(layer.weight) for layer in relations.projections] if relations else []
        if relations and not relations.has_vectors:
            own = net("Transpose", net("MatMul", pairs, projections.pop().T), perm=[0, 3, 1, 2])
            bias = net("Add", own, bias) if bias else own

        def attend(number: int, layer: Attention, states: Value) -> Value:
            query = self._split(net.linear(states, layer.query, layer.scaling))
            keys, values = self.keys_and_values(layer, states)
            scores = self._against(self._swapped(query), keys)
            scores = net("Add", scores, bias) if bias else scores
            if projections:
                # q · (r W) is (q Wᵀ) · r, so one tensor of paths serves every layer.
                for_keys, for_values = np.split(projections[number], 2)
                scores = net("Add", scores, self._swapped(self._against(net("MatMul", query, for_keys), pairs)))
            weights = net("Softmax", scores, axis=-1)
            mixed = self._swapped(net("MatMul", weights, values))
            if projections:
                mixed = net("Add", mixed, net("MatMul", net("MatMul", self._swapped(weights), pairs), for_values.T))
            return net.linear(net("Reshape", mixed, [0, 0, -1]), layer.output)

        return self._layers(self._positioned(states, places), attend)

    def decode(self) -> dict[str, Value]:
        """One token for each beam. A graph's beams share one cache, and a mask gives each its own earlier tokens."""
        net, stack, written = self.net, self.stack, []
        tokens, position = net.input("tokens", np.int64, "graphs", "beams"), net.input("position", np.int64, 1)
        past_mask = net.input("past_mask", np.float32, "graphs", 1, "beams", "past")
        source_mask = net.input("source_mask", np.float32, "graphs", 1, 1, "source")
        own_bias = None
        if stack.distances is not None:
            past_bias = self._bias(net("Sub", net.input("past_positions", np.int64, 1, "past"), position))
            past_mask, own_bias = net("Add", past_mask, past_bias), self._bias(np.zeros((1, 1), np.int64))

        def cached(part: str, number: int) -> list[Value]:
            # With the past's tokens first, a step is added to the cache without moving the others.
            shape = (part, "graphs", stack.heads) if part == "past" else ("graphs", stack.heads, part)
            return [
                net.input(f"{part}_{name}_{number}", np.float32, *shape, stack.head_size) for name in ("keys", "values")
            ]

        def attend(number: int, layer: Attention, states: Value) -> Value:
            query = self._swapped(self._split(net.linear(states, layer.query, layer.scaling)))
            (key, value), (keys, values) = self.keys_and_values(layer, states), cached("past", number)
            written.extend([key, value])
            of_past = net("FusedMatMul", query, keys, transB=1, transBatchB=1, domain=MICROSOFT)
            own = net("ReduceSum", net("Mul", query, key), [-1])
            scores = (net("Add", own, own_bias) if own_bias else own, net("Add", of_past, past_mask))
            weights = net("Softmax", net("Concat", *scores, axis=-1), axis=-1)
            of_own, of_past = (net("Slice", weights, [start], [end], [-1]) for start, end in ((0, 1), (1, 2**31)))
            mixed = net("FusedMatMul", of_past, values, transBatchB=1, domain=MICROSOFT)
            return self._output(net("Add", mixed, net("Mul", of_own, value)), layer)

        def attend_to_source(number: int, layer: Attention, states: Value) -> Value:
            query = self._swapped(self._split(net.linear(states, layer.query, layer.scaling)))
            keys, values = cached("source", number)
            weights = net("Softmax", net("Add", self._against(query, keys), source_mask), axis=-1)
            return self._output(net("MatMul", weights, values), layer)

        states = self._layers(self._positioned(self.embedded(tokens), position), attend, attend_to_source)
        return {"states": states, "keys_and_values": self.stacked(written)}

    def keys_and_values(self, layer: Attention, states: Value) -> list[Value]:
        return [self._swapped(self._split(self.net.linear(states, own))) for own in (layer.key, layer.value)]

    def stacked(self, values: list[Value]) -> Value:
        return self.net("Concat", *(self.net("Unsqueeze", value, [0]) for value in values), axis=0)

    def _layers(self, states: Value, attend: Callable, attend_to_source: Callable | None = None) -> Value:
        layer: Layer
        for number, layer in enumerate(self.stack.layers):
            states = self._residual(states, layer.attention, partial(attend, number))
            if layer.cross_attention and attend_to_source:
                states = self._residual(states, layer.cross_attention, partial(attend_to_source, number))
            states = self._residual(states, layer.feed_forward, self._feed_forward)
        return self._normalised(states, self.stack.last_norm)

    def _residual(self, states: Value, part: Attention | FeedForward, apply: Callable) -> Value:
        if self.stack.normalises_before:
            return self.net("Add", states, apply(part, self._normalised(states, part.norm)))
        return self._normalised(self.net("Add", states, apply(part, states)), part.norm)

    def _feed_forward(self, part: FeedForward, states: Value) -> Value:
        operator, attributes = self.stack.activation
        inner = self.net(operator, self.net.linear(states, part.inner), **attributes)
        inner = self.net("Mul", inner, self.net.linear(states, part.gate)) if part.gate else inner
        return self.net.linear(inner, part.outer)

    def _normalised(self, states: Value, norm: Any) -> Value:
        if norm is None:
            return states
        if hasattr(norm, "bias"):
            return self.net("LayerNormalization", states, array(norm.weight), array(norm.bias), epsilon=norm.eps)
        return self.net("RMSNormalization", states, array(norm.weight), epsilon=norm.variance_epsilon)

    def _positioned(self, states: Value, places: Value) -> Value:
        if self.stack.positions is not None:
            states = self.net("Add", states, self.net("Gather", self.stack.positions, places))
        return self._normalised(states, self.stack.first_norm)

    def _bias(self, offsets: Any) -> Value | None:
        if self.stack.distances is None:
            return None
        limit = self.stack.distances.shape[1] // 2
        columns = self.net("Add", self.net("Clip", offsets, -limit, limit), limit)
        return self.net("Gather", self.stack.distances, columns, axis=1)

    def _split(self, states: Value) -> Value:
        return self.net("Reshape", states, [0, 0, self.stack.heads, self.stack.head_size])

    def _swapped(self, states: Value) -> Value:
        return self.net("Transpose", states, perm=_SWAP_HEADS_AND_TOKENS)

    def _against(self, queries: Value, keys: Value | None) -> Value:
        return self.net("MatMul", queries, self.net("Transpose", keys, perm=[0, 1, 3, 2]))

    def _output(self, mixed: Value, layer: Attention) -> Value:
        return self.net.linear(self.net("Reshape", self._swapped(mixed), [0, 0, -1]), layer.output)
