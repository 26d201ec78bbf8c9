"""A `Trainer` for the three losses."""

import copy
import logging
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any

import sacrebleu
import torch
from accelerate.utils import gather_object
from torch import Tensor
from torch.utils.data import DataLoader
from transformers import Seq2SeqTrainer, Trainer
from transformers.trainer_utils import speed_metrics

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
from .examples import graphs_or_rows, prediction_rows, training_rows
from .lora import add_lora
from .muon import MuonWithAdamW
from .record import record_of
from .refusals import refuse_combinations, refuse_settings
from .resuming import check_resumable, last_whole_checkpoint, unusable

logger = logging.getLogger(__name__)

_LOSSES = ("lm_loss", "triple_loss", "graph_loss")
_EVALUATION_TOKENS = 2048
_COUNTED_ROWS = 4000
# A loss this many times that of guessing, and of the first step, is no longer noise.
_DIVERGED = 3


class Graph2TextTrainer(Trainer):
    """Combines and logs the three losses, and evaluates by generating.

    A dataset holds graphs with references, rows of triples and texts, or rows from the processor. `eval_bleu` needs
    one of the first two. Each loss is divided by its own count over all the accumulated batches of all processes,
    which gives the gradients of one large batch. What `Seq2SeqTrainer` takes either works or is refused by name.

    Args:
        processing_class: The `Graph2TextProcessor`.
        max_tokens: The size of a batch in tokens, shared out among the processes. Without it, a batch is
            `per_device_train_batch_size` graphs.
        muon: Whether Muon trains the hidden layers, in place of the optimiser that the arguments name.
        lora_rank: Freeze the backbone and train low-rank adapters of this rank. Checkpoints have them merged in.
        sampled_tokens: In training, score about this many tokens of a large vocabulary in each batch, not all.

    >>> import tempfile
    >>> from transformers import TrainingArguments
    >>> from hf_graph2text import load
    >>> model, processor = load("kg-en-compact")
    >>> rows = [{"triples": [["Elder Pier", "moored_at", "Oslo"]], "text": "Elder Pier lies at Oslo."}]
    >>> arguments = TrainingArguments(tempfile.mkdtemp(), max_steps=1, save_strategy="no", disable_tqdm=True)
    >>> Graph2TextTrainer(model, arguments, train_dataset=rows, processing_class=processor).train()
    {...
    TrainOutput(global_step=1, ...
    """

    args: Any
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
        refuse_settings(vars(args) if args else {})
        if args and args.n_gpu > 1:
            # DataParallel would cut a batch's sources apart from their texts.
            logger.warning("Training on one of %d GPUs; accelerate launch uses them all", args.n_gpu)
            args._n_gpu = 1
        self.max_tokens, self.muon, self.lora_rank, self.sampled_tokens = max_tokens, muon, lora_rank, sampled_tokens
        if train_dataset is not None:
            train_dataset = graphs_or_rows(train_dataset)
            if isinstance(train_dataset[0], Graph):
                processing_class.learn_wordings(train_dataset)
            elif "sizes" not in train_dataset[0]:
                # Rows that the user has encoded do not tell what they teach, so no wording can be ruled out.
                processing_class.wordings = None
            train_dataset = training_rows(train_dataset, processing_class)
        super().__init__(
            model=model and self._made_trainable(model),
            args=args,
            data_collator=data_collator or Graph2TextCollator(processing_class),
            train_dataset=train_dataset,
            eval_dataset=eval_dataset,
            processing_class=processing_class,
            **kwargs,
        )
        refuse_combinations(self)
        self._use_generation_config(self.model)
        self.args.remove_unused_columns = False
        self.args.dataloader_pin_memory &= self.args.device.type != "cpu"  # or PyTorch warns
        self.label_names = ["labels"]
        self._token_chances = None
        if sampled_tokens and train_dataset is not None:
            vocabulary = self.model.config.backbone_config.vocab_size
            self._token_chances = _token_chances(self.train_dataset, vocabulary, sampled_tokens).to(self.args.device)
        self._loss_sums: dict[str, Tensor] = {}
        self._summed_steps = 0
        self._first_and_last_loss: list[Tensor] = []
        self._generation: dict[str, Any] | None = None

    def _made_trainable(self, model: Any) -> Any:
        model.attach_heads()
        if self.lora_rank:
            add_lora(model, self.lora_rank)
        return model

    def _use_generation_config(self, model: Any) -> Any:
        if wanted := getattr(self.args, "generation_config", None):
            config = Seq2SeqTrainer.load_generation_config(wanted)
            config.update(**model.generation_config.to_diff_dict(), defaults_only=True)
            model.generation_config = config
        return model

    def call_model_init(self, trial: Any = None) -> Any:
        return self._use_generation_config(self._made_trainable(super().call_model_init(trial)))

    def train(self, resume_from_checkpoint: str | bool | None = None, *args: Any, **kwargs: Any) -> Any:
        """With `resume_from_checkpoint=True`, goes on from the last whole checkpoint, if there is one."""
        if resume_from_checkpoint is True:
            resume_from_checkpoint = last_whole_checkpoint(self.args.output_dir, self.args.world_size)
        if resume_from_checkpoint:
            check_resumable(Path(str(resume_from_checkpoint)))
        self._first_and_last_loss = []
        output = super().train(resume_from_checkpoint, *args, **kwargs)
        self._check_for_divergence(has_ended=True)
        return output

    def _check_for_divergence(self, has_ended: bool = False) -> None:
        """Transformers leaves losses that are not finite out of its log. One that is only large may still recover."""
        if not self._first_and_last_loss:
            return
        first, last = self.accelerator.reduce(torch.stack(self._first_and_last_loss), "mean").tolist()
        usual = max(first, math.log(self.model.config.backbone_config.vocab_size))
        is_finite = math.isfinite(last) and (not has_ended or all(p.isfinite().all() for p in self.model.parameters()))
        if not is_finite or (has_ended and last > _DIVERGED * usual):
            step = self.state.global_step
            raise Graph2TextError(f"training has diverged: the loss is {last:.3g} at step {step}; lower learning_rate")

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
                loss_only=not (return_outputs or self.compute_loss_func),
                token_chances=self._token_chances,
            )
        loss = outputs.loss
        if self.compute_loss_func:
            loss = self.compute_loss_func(
                outputs, inputs["labels"], num_items_in_batch=None if counts is None else counts[0]
            )
        # Distributed training averages the processes' gradients, and these are shares of a sum.
        loss = loss if counts is None else loss * processes
        if model.training:
            share = 1 if counts is None else counts[0] / (inputs["labels"] >= 0).sum().clamp(min=1)
            latest = (outputs.lm_loss * share + 0 * loss).detach().float()
            self._first_and_last_loss = [(self._first_and_last_loss or [latest])[0], latest]
            for name, part in _losses(outputs).items():
                self._loss_sums[name] = self._loss_sums.get(name, 0.0) + part.detach()
        return (loss, outputs) if return_outputs else loss

    def log(self, logs: dict[str, float], *args: Any, **kwargs: Any) -> None:
        if "loss" in logs:
            self._check_for_divergence()
            for name, total in self._loss_sums.items():
                logs[name] = self.accelerator.reduce(total, "sum").item() / max(1, self._summed_steps)
            self._loss_sums, self._summed_steps = {}, 0
        super().log(logs, *args, **kwargs)

    def evaluate(
        self, eval_dataset: Any = None, ignore_keys: Any = None, metric_key_prefix: str = "eval", **generation: Any
    ) -> dict[str, float]:
        """Each loss, what `compute_metrics` gives, and sacreBLEU's BLEU of texts that are by default not repaired."""
        data = self.eval_dataset if eval_dataset is None else eval_dataset
        if isinstance(data, str):
            if not isinstance(self.eval_dataset, dict) or data not in self.eval_dataset:
                raise Graph2TextError(f"eval_dataset has no dataset named {data!r}")
            data = self.eval_dataset[data]
        if data is None:
            raise Graph2TextError("evaluation needs an eval_dataset")
        if isinstance(data, dict):
            scored = (
                self.evaluate(d, ignore_keys, f"{metric_key_prefix}_{name}", **generation) for name, d in data.items()
            )
            return {name: value for metrics in scored for name, value in metrics.items()}
        started, data = time.time(), graphs_or_rows(data)
        model = self.accelerator.unwrap_model(self.model).eval()
        scores = self._evaluation_losses(model, training_rows(data, self.processing_class))
        if isinstance(data[0], Graph) and not self.args.prediction_loss_only:
            scores["bleu"] = self._bleu(model, data, self._with_generation_arguments(generation))
        metrics = {f"{metric_key_prefix}_{name}": value for name, value in scores.items()}
        if self.compute_metrics or self.compute_loss_func:
            loader = self.get_test_dataloader(prediction_rows(data, self.processing_class))
            with self._generating(generation if getattr(self.args, "predict_with_generate", False) else None):
                own = self.evaluation_loop(
                    loader, "Evaluation", None if self.compute_metrics else True, ignore_keys, metric_key_prefix
                ).metrics
            loss = f"{metric_key_prefix}_loss"
            metrics |= own | ({} if self.compute_loss_func else {loss: metrics[loss]})
        metrics |= speed_metrics(metric_key_prefix, started, num_samples=len(data))
        self.log(metrics)
        self.control = self.callback_handler.on_evaluate(self.args, self.state, self.control, metrics)  # type: ignore[has-type]
        return metrics

    def predict(
        self, test_dataset: Any, ignore_keys: Any = None, metric_key_prefix: str = "test", **generation: Any
    ) -> Any:
        """Token ids with `predict_with_generate`, arguments of `generate()` or no references. Otherwise logits."""
        rows = prediction_rows(graphs_or_rows(test_dataset), self.processing_class)
        generates = generation or getattr(self.args, "predict_with_generate", False) or "labels" not in rows[0]
        with self._generating(generation if generates else None):
            return super().predict(rows, ignore_keys, metric_key_prefix)

    @torch.no_grad()
    def prediction_step(
        self, model: Any, inputs: dict[str, Any], prediction_loss_only: bool, ignore_keys: Any = None
    ) -> Any:
        inputs, loss, predictions = self._prepare_inputs(inputs), None, None
        if "labels" in inputs:
            loss, outputs = self.compute_loss(model, inputs, return_outputs=True)
            predictions = outputs.logits
        if prediction_loss_only:
            return loss, None, None
        if self._generation is not None:
            predictions = self.accelerator.unwrap_model(model).generate(**inputs, **self._generation)
        return loss, predictions, inputs.get("labels")

    @contextmanager
    def _generating(self, options: dict[str, Any] | None) -> Iterator[None]:
        self._generation = None if options is None else self._with_generation_arguments(options)
        try:
            yield
        finally:
            self._generation = None

    def _with_generation_arguments(self, options: dict[str, Any]) -> dict[str, Any]:
        given = {name: getattr(self.args, f"generation_{name}", None) for name in ("max_length", "num_beams")}
        if options.get("max_new_tokens"):
            del given["max_length"]
        return {name: value for layer in (given, options) for name, value in layer.items() if value is not None}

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
        verbaliser = Verbaliser(model, self.processing_class, **{"coverage": False, "verify": False, **generation})
        written = verbaliser(graphs[i] for i in share)
        for index, results in zip(share, written, strict=True):
            if isinstance(results, GraphError):
                raise results
            texts.append((index, results[0]["generated_text"]))
        hypotheses = [text for _, text in sorted(gather_object(texts))]
        return sacrebleu.corpus_bleu(hypotheses, reference_streams([g.references for g in graphs]), force=True).score

    def _save_checkpoint(self, *args: Any, **kwargs: Any) -> None:
        self._check_for_divergence()
        super()._save_checkpoint(*args, **kwargs)

    def save_model(self, output_dir: str | None = None, _internal_call: bool = False) -> None:
        """The model, its processor and, but for a checkpoint along the way, its card."""
        super().save_model(output_dir, _internal_call=True)
        if not _internal_call:
            self.create_model_card(folder=output_dir)
            if self.args.push_to_hub:
                self.push_to_hub()

    def _save(self, output_dir: str | None = None, state_dict: Any = None) -> None:
        # The arguments are pickled beside the weights, and must not hold the token there.
        given, self.args = self.args, copy.copy(self.args)
        self.args.hub_token = None
        try:
            super()._save(output_dir, state_dict)
        finally:
            self.args = given

    def _push_from_checkpoint(self, checkpoint_folder: str) -> None:
        """Only the model's own files. Transformers would upload the whole output folder."""
        if not self.is_world_process_zero() or self.args.hub_strategy == "end":
            return
        message = f"Training in progress, step {self.state.global_step}"
        try:
            self._publish(Path(checkpoint_folder), commit_message=message)
        except Graph2TextError as error:
            logger.warning("%s; training goes on", error)

    def _publish(
        self, folder: Path, token: str | None = None, private: Any = None, revision: Any = None, **commit: Any
    ) -> Any:
        args = self.args
        repo_id, private = (
            args.hub_model_id or Path(args.output_dir).resolve().name,
            args.hub_private_repo if private is None else private,
        )
        return publish(
            folder, repo_id, private, token or args.hub_token, revision=revision or args.hub_revision, **commit
        )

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
        self.save_model(_internal_call=True)
        self.create_model_card(**kwargs)
        if not self.is_world_process_zero():
            return None
        place = {name: kwargs.get(name) for name in ("private", "revision")}
        return self._publish(Path(self.args.output_dir), token, commit_message=commit_message, **place)

    def _load_from_checkpoint(self, resume_from_checkpoint: str, model: Any = None) -> None:
        with _resuming(resume_from_checkpoint):
            super()._load_from_checkpoint(resume_from_checkpoint, model)

    def _load_optimizer_and_scheduler(self, checkpoint: str | None) -> None:
        with _resuming(checkpoint) if checkpoint else nullcontext():
            super()._load_optimizer_and_scheduler(checkpoint)
            moments = ((p, state.get("exp_avg", state.get("momentum", p))) for p, state in self.optimizer.state.items())
            if any(moment.shape != parameter.shape for parameter, moment in moments):
                raise ValueError("its optimizer.pt is that of another model")

    def _issue_warnings_after_load(self, load_result: Any) -> None:
        # Tied weights are saved once, and loading that one copy fills them all.
        missing = [key for key in load_result.missing_keys if key not in self.model.all_tied_weights_keys]
        if any(key.startswith("backbone.") for key in missing):
            raise Graph2TextError(f"its weights lack {missing[0]}")
        super()._issue_warnings_after_load(load_result._replace(missing_keys=missing))


@contextmanager
def _resuming(checkpoint: Any) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # PyTorch, safetensors and pickle each have their own.
        raise unusable(checkpoint, error) from error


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
