"""`pipeline("graph-to-text")`"""

from collections.abc import Iterator
from itertools import islice
from os import PathLike
from typing import Any

from transformers import Pipeline

from .generation.calling import result_of, sorted_options, verbaliser_for
from .generation.verbaliser import Verbaliser
from .readers.objects import as_graphs


class Graph2TextPipeline(Pipeline):
    """Graphs in; dictionaries with `generated_text`, a verdict and `segments` out, in the same order.

    One graph gives one result, a list or a column gives a list, and a generator gives a generator.

    Args:
        verify: Whether texts are checked, repaired and given `doubtful`, `unsupported` and `faithful`.
        coverage: Whether a text that fails is tried again, or only reported.
        templates: A YAML file, or a mapping, from predicates to sentences.
        literal: Whether to write templates and literal sentences alone.
        reuse_patterns: Whether a table's row is said as an earlier one was, without the model.
        strict: Whether a text that is not faithful raises.
        only, drop, keep, max_facts, columns, subject_column, id_column: As `read_graphs` has them.
        num_return_sequences: With k, a result is a list of k.
        output_scores: Whether a result has a `score`.
        on_error: `"skip"` puts an `error` in the place of a graph that cannot be used.

    Other options go to `generate()`.

    >>> from transformers import pipeline
    >>> result = pipeline("graph-to-text")([("Elder Pier", "architect", "Ida Fenn")])
    >>> "Ida Fenn" in result["generated_text"], result["faithful"]
    (True, True)
    """

    _load_processor = True
    _load_tokenizer = False
    _load_image_processor = False
    _load_feature_extractor = False

    def __call__(self, inputs: Any, batch_size: int | None = None, num_workers: Any = None, **kwargs: Any) -> Any:
        defaults = (self._preprocess_params, self._forward_params, self._postprocess_params)
        reading, writing, ending = (
            {**a, **b} for a, b in zip(defaults, self._sanitize_parameters(**kwargs), strict=True)
        )
        read = self.preprocess(inputs, **reading)
        verbaliser = self._verbaliser(batch_size=self._batch_size if batch_size is None else batch_size, **writing)

        # The base class would take one graph at a time. A window lets the search batch across graphs and their parts.
        def results() -> Iterator[Any]:
            while window := list(islice(read["graphs"], verbaliser.window_size)):
                outcomes = self._forward({"graphs": window}, verbaliser)["outcomes"]
                yield from (self.postprocess({"outcomes": [one], "single": True}, **ending) for one in outcomes)

        if read["single"]:
            [result] = results()
            return result
        return results() if isinstance(inputs, Iterator) else list(results())

    def _sanitize_parameters(self, generate_kwargs: dict | None = None, **kwargs: Any) -> tuple[dict, dict, dict]:
        return sorted_options({"generate_kwargs": generate_kwargs, **kwargs})

    def preprocess(self, inputs: Any, **reading: Any) -> dict[str, Any]:
        graphs, single = as_graphs(inputs, **reading)
        return {"graphs": graphs, "single": single}

    def _forward(self, model_inputs: dict[str, Any], verbaliser: Verbaliser | None = None, **writing: Any) -> Any:
        outcomes = list((verbaliser or self._verbaliser(**writing))(model_inputs["graphs"]))
        return {"outcomes": outcomes, "single": model_inputs.get("single")}

    def postprocess(self, model_outputs: dict[str, Any], on_error: str = "stop", strict: bool = False) -> Any:
        results = [result_of(outcome, on_error, strict) for outcome in model_outputs["outcomes"]]
        return results[0] if model_outputs["single"] else results

    def _verbaliser(self, **options: Any) -> Verbaliser:
        return verbaliser_for(self.model, self.processor, **options)

    def save_pretrained(self, save_directory: str | PathLike, **kwargs: Any) -> None:
        # The base class would leave out the processor, and add a key that makes loading demand trust_remote_code.
        self.model.save_pretrained(save_directory, **kwargs)
        self.processor.save_pretrained(save_directory)
