"""`pipeline("graph-to-text")`"""

from collections.abc import Iterator
from os import PathLike
from typing import Any

from transformers import Pipeline

from .errors import Graph2TextError, GraphError
from .generation.verbaliser import Result, Verbaliser
from .readers.objects import as_graphs


class Graph2TextPipeline(Pipeline):
    """Graphs in; dictionaries with `generated_text`, `missing` and `segments` out, in the same order.

    One graph gives one result, a list or a column gives a list, and a generator gives a generator. With
    `num_return_sequences=k` a result is a list of k. `output_scores=True` adds `score`, and `on_error="skip"` puts
    an `error` in the place of a graph that cannot be used. `coverage=False` lets a text leave names unsaid.
    Other options go to `generate()`.
    """

    _load_processor = True
    _load_tokenizer = False
    _load_image_processor = False
    _load_feature_extractor = False

    def __call__(self, inputs: Any, batch_size: int | None = None, num_workers: Any = None, **kwargs: Any) -> Any:
        options = {**self._forward_params, **self._sanitize_parameters(**kwargs)[1]}
        graphs, single = as_graphs(inputs)
        results = self._stream(graphs, batch_size=self._batch_size if batch_size is None else batch_size, **options)
        if single:
            return next(results)
        return results if isinstance(inputs, Iterator) else list(results)

    def _sanitize_parameters(self, generate_kwargs: dict | None = None, **kwargs: Any) -> tuple[dict, dict, dict]:
        if kwargs.get("on_error", "stop") not in ("stop", "skip"):
            raise Graph2TextError(f"on_error is 'stop' or 'skip', not {kwargs['on_error']!r}")
        return {}, {**(generate_kwargs or {}), **kwargs}, {}

    def _stream(self, graphs: Any, on_error: str = "stop", output_scores: bool = False, **options: Any) -> Iterator:
        for results in Verbaliser(self.model, self.processor, scores=output_scores, **options)(graphs):
            if not isinstance(results, GraphError):
                yield results if len(results) > 1 else results[0]
            elif on_error == "skip":
                yield {"generated_text": "", "missing": [], "segments": [], "error": str(results)}
            else:
                raise results

    # The three stages are for callers of the base class's methods. `__call__` batches across graphs and their parts.
    def preprocess(self, inputs: Any) -> dict[str, Any]:
        return {"graph": inputs}

    def _forward(self, model_inputs: dict[str, Any], **options: Any) -> dict[str, Any]:
        return {"result": self(model_inputs["graph"], **options)}

    def postprocess(self, model_outputs: dict[str, Any]) -> Result:
        return model_outputs["result"]

    def save_pretrained(self, save_directory: str | PathLike, **kwargs: Any) -> None:
        # The base class would leave out the processor, and add a key that makes loading demand trust_remote_code.
        self.model.save_pretrained(save_directory, **kwargs)
        self.processor.save_pretrained(save_directory)
