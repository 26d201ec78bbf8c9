"""What a request may hold. Nothing in one can name a file or a model."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

MOST_BYTES, MOST_GRAPHS, MOST_EDGES, MOST_WAITING_GRAPHS = 1_000_000, 256, 2000, 1024

_EXAMPLE = [[["Elder Pier", "architect", "Ida Fenn"]]]
Inputs = Annotated[
    list[Any],
    Field(max_length=MOST_GRAPHS, examples=[_EXAMPLE], description="Each is triples, a JSON Lines row or PENMAN."),
]
Patterns = Annotated[list[str], Field(max_length=100)] | str | None


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Reading(_Strict):
    only: Patterns = None
    drop: Patterns = None
    max_facts: int | None = None
    subject_column: str | None = None
    id_column: str | None = None
    on_error: Literal["stop", "skip"] = "stop"


class Parameters(Reading):
    """As the pipeline has them. Sampling is not offered, since a sample would depend on the other requests."""

    verify: bool | None = None
    coverage: bool | None = None
    literal: bool | None = None
    shortlist: bool | None = None
    output_scores: bool | None = None
    templates: dict[str, str | dict[str, str]] | None = None
    num_beams: int | None = Field(None, ge=1, le=16)
    num_return_sequences: int | None = Field(None, ge=1, le=8)
    max_new_tokens: int | None = Field(None, ge=1)
    length_penalty: float | None = Field(None, ge=-10, le=10)


class Generation(_Strict):
    inputs: Inputs
    parameters: Parameters = Field(default_factory=lambda: Parameters.model_validate({}))


class Checking(_Strict):
    inputs: Inputs
    texts: list[Annotated[str, Field(max_length=100_000)]]
    parameters: Reading = Field(default_factory=Reading)
