"""A scorer that asks an entailment model whether the text implies a plain sentence for each edge."""

from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from ..errors import Graph2TextError, GraphError
from ..graphs import Graph
from ..hub.loading import loading_errors
from ..kinds import kind_named
from ..modules.batches import batches_by_length
from .verdicts import Evidence

_BATCH_TOKENS = 1000


class Entailment:
    """After Dušek and Kasner (2020). `name` is a natural language inference model, such as facebook/bart-large-mnli."""

    def __init__(self, name: str, device: Any = "cpu") -> None:
        with loading_errors(f"the judge {name}"):
            self.tokenizer = AutoTokenizer.from_pretrained(name)
            self.model = AutoModelForSequenceClassification.from_pretrained(name).to(device)
        labels = [number for number, label in self.model.config.id2label.items() if label.lower().startswith("entail")]
        if not labels:
            raise Graph2TextError(f"{name} is not an entailment model: it has no label named entailment")
        self._entailment = labels[0]
        self._limit = min(self.tokenizer.model_max_length, getattr(self.model.config, "max_position_embeddings", 512))

    def __call__(self, pairs: Sequence[tuple[Graph, str]]) -> list[Evidence | GraphError]:
        plans = [self._questions(graph, text) for graph, text in pairs]
        beliefs = iter(self._beliefs([row for plan in plans if isinstance(plan, list) for row in plan]))
        return [
            plan if isinstance(plan, GraphError) else Evidence({triple: next(beliefs) for triple in graph.triples})
            for (graph, _), plan in zip(pairs, plans, strict=True)
        ]

    def _questions(self, graph: Graph, text: str) -> list[Any] | GraphError:
        sentences = kind_named(graph.kind).statements(graph)
        rows = [self.tokenizer(text, said, split_special_tokens=True, verbose=False) for said in sentences]
        longest = max(len(row["input_ids"]) for row in rows)
        if longest > self._limit:
            return graph.error(f"its text and a fact take {longest} tokens; the judge's limit is {self._limit}")
        return rows

    @torch.inference_mode()
    def _beliefs(self, rows: list[Any]) -> list[float]:
        found = [0.0] * len(rows)
        for members in batches_by_length([len(row["input_ids"]) for row in rows], _BATCH_TOKENS):
            batch = self.tokenizer.pad([rows[i] for i in members], return_tensors="pt").to(self.model.device)
            beliefs = self.model(**batch).logits.softmax(-1)[:, self._entailment].tolist()
            for member, belief in zip(members, beliefs, strict=True):
                found[member] = belief
        return found
