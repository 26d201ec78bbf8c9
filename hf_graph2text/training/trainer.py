"""A `Trainer` for the three losses."""

import json
import time
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any

import sacrebleu
import torch
from accelerate.utils import gather_object
from torch import Tensor
from torch.utils.data import DataLoader
from transformers import Trainer

from ..collator import Graph2TextCollator, targets_of
from ..errors import Graph2TextError, GraphError
from ..generation.verbaliser import Verbaliser
from ..graphs import Graph
from ..hub.cards import CARD, Terms
from ..hub.publishing import card_of, publish
from ..metrics.references import reference_streams
from ..modeling_graph2text import count_loss_items
from ..processing_graph2text import Graph2TextProcessor
from .batching import EpochLoader, ShareCollator, TokenBudgetSampler, row_sizes
from .cpu import CpuShortcuts
from .lora import add_lora
from .muon import MuonWithAdamW
from .record import record_of

_LOSSES = ("lm_loss", "triple_loss", "graph_loss")
_EVALUATION_TOKENS = 2048
_COUNTED_ROWS = 4000


class Graph2TextTrainer(Trainer):
    """Combines and logs the three losses, and evaluates by generating.

    A dataset holds graphs with references, or rows from the processor. `eval_bleu` needs graphs. Each loss is divided
    by its own count over all the accumulated batches of all processes, which gives the gradients of one large batch.

    Args:
        processing_class: The `Graph2TextProcessor`.
        max_tokens: The size of a batch in tokens, shared out among the processes. Without it, a batch is
            `per_device_train_batch_size` graphs.
        muon: Whether Muon trains the hidden layers, in place of the optimiser that the arguments name.
        lora_rank: Freeze the backbone and train low-rank adapters of this rank. Checkpoints have them merged in.
        sampled_tokens: In training, score about this many tokens of a large vocabulary in each batch, not all.
    """

    loss_is_scaled_for_ga = True

    def __init__(
        self,
        model: Any = None,
        args: Any = None,
        data_collator: Any = None,
        train_dataset: Any = None,
        eval_dataset: Any = None,
        processing_class: Any = None,
        *,
        max_tokens: int | None = None,
        muon: bool = False,
        lora_rank: int | None = None,
        sampled_tokens: int | None = None,
        **kwargs: Any,
    ) -> None:
        if not isinstance(processing_class, Graph2TextProcessor):
            raise Graph2TextError("pass the model's Graph2TextProcessor as processing_class")
        if model is not None:
            model.attach_heads()
            if lora_rank:
                add_lora(model, lora_rank)
        super().__init__(
            model=model,
            args=args,
            data_collator=data_collator or Graph2TextCollator(processing_class),
            train_dataset=None if train_dataset is None else _rows(train_dataset, processing_class),
            eval_dataset=eval_dataset,
            processing_class=processing_class,
            **kwargs,
        )
        self.args.remove_unused_columns = False
        self.args.dataloader_pin_memory &= self.args.device.type != "cpu"  # or PyTorch warns
        self.label_names = ["labels"]
        self.max_tokens, self.muon, self.lora_rank = max_tokens, muon, lora_rank
        self._token_chances = None
        if sampled_tokens and train_dataset is not None:
            vocabulary = self.model.config.backbone_config.vocab_size
            self._token_chances = _token_chances(self.train_dataset, vocabulary, sampled_tokens).to(self.args.device)
        self._loss_sums: dict[str, Tensor] = {}
        self._summed_steps = 0

    def train(self, resume_from_checkpoint: str | bool | None = None, *args: Any, **kwargs: Any) -> Any:
        """With `resume_from_checkpoint=True`, goes on from the last whole checkpoint, if there is one."""
        if resume_from_checkpoint is True:
            resume_from_checkpoint = last_whole_checkpoint(self.args.output_dir, self.args.world_size)
        return super().train(resume_from_checkpoint, *args, **kwargs)

    def create_optimizer(self, *args: Any, **kwargs: Any) -> Any:
        if self.muon and self.optimizer is None:  # type: ignore[has-type]
            self.optimizer = MuonWithAdamW(
                self.model,
                lr=self.args.learning_rate,
                betas=(self.args.adam_beta1, self.args.adam_beta2),
                eps=self.args.adam_epsilon,
                weight_decay=self.args.weight_decay,
            )
        return super().create_optimizer(*args, **kwargs)

    def get_train_dataloader(self) -> DataLoader:
        if self.max_tokens is None:
            return super().get_train_dataloader()
        return self._token_budget_loader(self.train_dataset, self.max_tokens)

    def _token_budget_loader(self, rows: Any, max_tokens: int) -> DataLoader:
        stored = "sizes" in getattr(rows, "column_names", ())
        sizes = rows["sizes"][:] if stored else [row_sizes(row) for row in rows]
        return EpochLoader(
            rows,
            batch_sampler=TokenBudgetSampler(sizes, max_tokens, self.args.data_seed or self.args.seed),
            collate_fn=ShareCollator(self.data_collator, self.args.process_index, self.args.world_size),
            num_workers=self.args.dataloader_num_workers,
            # Its own generator, or starting an epoch would move the random state that dropout draws from.
            generator=torch.Generator(),
        )

    def get_batch_samples(self, epoch_iterator: Iterator, num_batches: int, device: Any) -> tuple[list, Tensor | None]:
        batches = [batch for _, batch in zip(range(num_batches), epoch_iterator, strict=False)]
        if not batches:
            return batches, None
        self._summed_steps += 1
        counts = torch.stack(list(map(_counts, batches))).sum(0)
        return batches, self.accelerator.reduce(counts.to(device), "sum")

    def compute_loss(
        self, model: Any, inputs: dict[str, Any], return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        counts, processes = None, self.args.world_size
        if model.training and num_items_in_batch is not None:
            counts = num_items_in_batch.reshape(-1)[:3] if num_items_in_batch.numel() >= 3 else None
        # Activations that are recomputed in the backward pass would be outside the context, and so differ.
        shortcuts = self.args.device.type == "cpu" and not self.args.gradient_checkpointing
        with CpuShortcuts() if shortcuts else nullcontext():
            outputs = model(
                **inputs,
                loss_counts=counts,
                label_smoothing=self.args.label_smoothing_factor,
                loss_only=not return_outputs,
                token_chances=self._token_chances,
            )
        # Distributed training averages the processes' gradients, and these are shares of a sum.
        loss = outputs.loss if counts is None else outputs.loss * processes
        if model.training:
            for name, part in _losses(outputs).items():
                self._loss_sums[name] = self._loss_sums.get(name, 0.0) + part.detach()
        return (loss, outputs) if return_outputs else loss

    def log(self, logs: dict[str, float], *args: Any, **kwargs: Any) -> None:
        if "loss" in logs:
            for name, total in self._loss_sums.items():
                logs[name] = self.accelerator.reduce(total, "sum").item() / max(1, self._summed_steps)
            self._loss_sums, self._summed_steps = {}, 0
        super().log(logs, *args, **kwargs)

    def evaluate(
        self, eval_dataset: Any = None, ignore_keys: Any = None, metric_key_prefix: str = "eval", **generation: Any
    ) -> dict[str, float]:
        """Each loss, and sacreBLEU's BLEU of the pipeline's texts, by default without coverage constraints."""
        data = self.eval_dataset if eval_dataset is None else eval_dataset
        if data is None:
            raise Graph2TextError("evaluation needs an eval_dataset")
        if isinstance(data, dict):
            scored = (self.evaluate(part, None, f"{metric_key_prefix}_{name}") for name, part in data.items())
            return {name: value for metrics in scored for name, value in metrics.items()}
        started = time.perf_counter()
        model = self.accelerator.unwrap_model(self.model).eval()
        scores = self._evaluation_losses(model, _rows(data, self.processing_class))
        if isinstance(data[0], Graph):
            scores["bleu"] = self._bleu(model, data, generation)
        scores["runtime"] = round(time.perf_counter() - started, 3)
        metrics = {f"{metric_key_prefix}_{name}": value for name, value in scores.items()}
        self.log(metrics)
        self.control = self.callback_handler.on_evaluate(self.args, self.state, self.control, metrics)  # type: ignore[has-type]
        return metrics

    @torch.no_grad()
    def _evaluation_losses(self, model: Any, rows: Any) -> dict[str, float]:
        weights = {name: weight for name, weight in model.config.loss_weights().items() if weight}
        totals = torch.zeros(2, len(weights), device=self.args.device)
        for batch in map(self._prepare_inputs, self._token_budget_loader(rows, self.max_tokens or _EVALUATION_TOKENS)):
            losses = _losses(model(**batch, loss_counts=totals.new_ones(len(_LOSSES)), loss_only=True))
            items = dict(zip(_LOSSES, _counts(batch), strict=True))
            totals[0] += totals.new_tensor([losses.get(name, 0.0) for name in weights])
            totals[1] += totals.new_tensor([items.get(name, items["lm_loss"]) for name in weights])
        sums, counts = self.accelerator.reduce(totals, "sum")
        means = dict(zip(weights, (sums / counts.clamp(min=1)).tolist(), strict=True))
        return {"loss": sum(weight * means[name] for name, weight in weights.items())} | means

    def _bleu(self, model: Any, graphs: Sequence[Graph], generation: dict[str, Any]) -> float:
        share = range(self.args.process_index, len(graphs), self.args.world_size)
        texts = []
        written = Verbaliser(model, self.processing_class, **{"coverage": False, **generation})(
            graphs[i] for i in share
        )
        for index, results in zip(share, written, strict=True):
            if isinstance(results, GraphError):
                raise results
            texts.append((index, results[0]["generated_text"]))
        hypotheses = [text for _, text in sorted(gather_object(texts))]
        return sacrebleu.corpus_bleu(hypotheses, reference_streams([g.references for g in graphs]), force=True).score

    def save_model(self, output_dir: str | None = None, _internal_call: bool = False) -> None:
        """The model, its processor and, but for a checkpoint along the way, its card."""
        super().save_model(output_dir, _internal_call=True)
        if not _internal_call:
            self.create_model_card(folder=output_dir)
            if self.args.push_to_hub:
                self.push_to_hub()

    def create_model_card(self, *unused: Any, folder: str | None = None, **metadata: Any) -> None:
        """Of the saved model. `license`, `language` and `dataset` add to the terms that it has inherited."""
        if not self.args.should_save:
            return
        place, data = Path(folder or self.args.output_dir), metadata.get("dataset") or []
        own = Terms(
            metadata.get("license") or "", metadata.get("language") or "", [data] if isinstance(data, str) else data
        )
        self.model.config.terms = asdict(Terms(**self.model.config.terms or {}).inherited_by(own))
        self.model.config.save_pretrained(place)
        self.processing_class.save_pretrained(place)
        (place / CARD).write_text(card_of(place, metadata.get("model_name"), record_of(self)), encoding="utf-8")

    def push_to_hub(
        self, commit_message: str | None = None, blocking: bool = True, token: str | None = None, **kwargs: Any
    ) -> Any:
        """Save the model with its card, and upload those to `hub_model_id`. It always waits for the upload."""
        args = self.args
        self.save_model(_internal_call=True)
        self.create_model_card(**kwargs)
        if not self.is_world_process_zero():
            return None
        self._finish_current_push()
        return publish(
            Path(args.output_dir),
            args.hub_model_id or Path(args.output_dir).resolve().name,
            kwargs.get("private", args.hub_private_repo),
            token or args.hub_token,
            commit_message=commit_message,
            revision=kwargs.get("revision") or args.hub_revision,
        )

    def _issue_warnings_after_load(self, load_result: Any) -> None:
        # Tied weights are saved once, and loading that one copy fills them all.
        missing = [key for key in load_result.missing_keys if key not in self.model.all_tied_weights_keys]
        super()._issue_warnings_after_load(load_result._replace(missing_keys=missing))


def last_whole_checkpoint(folder: str, processes: int = 1) -> str | None:
    """The newest checkpoint that was written to its end. The trainer's state is the last file of each."""
    steps = [path.name.removeprefix("checkpoint-") for path in Path(folder).glob("checkpoint-*")]
    for step in sorted(filter(str.isdigit, steps), key=int, reverse=True):
        checkpoint = Path(folder, f"checkpoint-{step}")
        try:
            json.loads((checkpoint / "trainer_state.json").read_bytes())
        except (OSError, ValueError):
            continue
        # Other processes write their random states by themselves, perhaps later than that.
        states = list(checkpoint.glob("rng_state_*.pth"))
        if not states or (len(states) >= processes and all(map(zipfile.is_zipfile, states))):
            return str(checkpoint)
    return None


def _losses(outputs: Any) -> dict[str, Tensor]:
    return {name: outputs[name] for name in _LOSSES if name in outputs} | outputs.get("extra_losses", {})


def _counts(batch: dict[str, Tensor]) -> Tensor:
    return count_loss_items(batch["labels"], batch.get("arcs"), batch.get("graph_labels"))


def _token_chances(rows: Any, vocabulary: int, wanted: int) -> Tensor:
    """Tokens that the texts often have are the likeliest to be taken for the right one, and are drawn most."""
    some = (rows[i] for i in range(0, len(rows), 1 + len(rows) // _COUNTED_ROWS))
    tokens = [token for row in some for labels, _, _ in targets_of(row) for token in labels]
    weights = (torch.tensor(tokens).bincount(minlength=vocabulary) + 0.1).sqrt()
    return (weights * wanted / weights.sum()).clamp(max=1) if wanted < vocabulary else torch.ones(vocabulary)


def _rows(data: Any, processor: Graph2TextProcessor) -> Any:
    if not hasattr(data, "__len__"):
        data = list(data)
    if not len(data):
        raise Graph2TextError("the dataset is empty")
    if not isinstance(data[0], Graph):
        return data
    return [form.encode(graph, graph.references) for form in processor.forms for graph in data]
