"""Model cards, written from a model's own settings and the record of its training."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import yaml

from .markdown import as_text, markdown_table

CARD = "README.md"


@dataclass(frozen=True)
class Terms:
    """What a card says about a model's origin. It is kept in the model's config, and so passes on to later models.

    Attributes:
        license, language, datasets, base_model: As in the Hub's metadata.
        notices: Sentences about the training data and what its terms allow.
    """

    license: str = ""
    language: str = ""
    datasets: list[str] = field(default_factory=list)
    base_model: str = ""
    notices: list[str] = field(default_factory=list)

    def inherited_by(self, own: "Terms") -> "Terms":
        """The terms of a model that is trained further. The earlier licence goes on applying."""
        notices = [*self.notices, *own.notices]
        if self.license and own.license not in ("", self.license):
            notices.append(f"The further training data is under {own.license}.")
        return Terms(
            self.license or own.license,
            own.language or self.language,
            list(dict.fromkeys([*self.datasets, *own.datasets])),
            own.base_model or self.base_model,
            list(dict.fromkeys(notices)),
        )


@dataclass(frozen=True)
class Record:
    """A training run. `bleu` is that of the saved weights on the dev set, if they were scored."""

    settings: Mapping[str, Any]
    bleu: float | None = None
    signature: str = ""


def model_card(name: str, place: str, kind: str, example: Any, terms: Terms, record: Record | None = None) -> str:
    """`place` is the folder or Hub id that the example loads, and `example` is a graph for it."""
    metadata: dict[str, Any] = {"license": terms.license or "unknown", "language": terms.language}
    metadata |= {"library_name": "transformers", "datasets": terms.datasets, "base_model": terms.base_model}
    metadata["tags"] = ["graph-to-text", kind]
    sections = {"Data and terms": " ".join(map(as_text, terms.notices)) or "No terms were given for the training data."}
    if record:
        sections["Training"] = markdown_table(("Setting", "Value"), record.settings.items())
    if record and record.bleu is not None:
        score = {"type": "bleu", "name": f"BLEU ({record.signature})", "value": round(record.bleu, 2)}
        task, data = {"type": "text-generation"}, {"type": "dev", "name": "The run's dev set"}
        metadata["model-index"] = [{"name": name, "results": [{"task": task, "dataset": data, "metrics": [score]}]}]
        sections["Scores"] = (
            f"BLEU on the dev set, without coverage constraints: {record.bleu:.2f} (`{record.signature}`)."
        )
    sections["Limitations"] = (
        "A text can leave out a fact or attach it to the wrong name, most of all for graphs unlike the training data.\n"
        "`missing` lists the nodes that are unsaid, and `hf-graph2text check` looks at the edges."
    )
    body = "\n\n".join(f"## {title}\n\n{text}" for title, text in sections.items())
    return f"""---
{yaml.safe_dump({key: value for key, value in metadata.items() if value}, sort_keys=False, allow_unicode=True)}---

# {as_text(name)}

Writes text from graphs of the kind `{kind}`. It needs the hf_graph2text package.

```python
import hf_graph2text
from transformers import pipeline

verbalise = pipeline("graph-to-text", model={place!r})
print(verbalise({example!r})["generated_text"])
```

{body}
"""
