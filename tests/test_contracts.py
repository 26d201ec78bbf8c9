"""What a script that is written for Transformers expects of the model and the trainer."""

import copy

import datasets
import numpy as np
import pytest
import torch
from torch.testing import assert_close
from transformers import AutoModel, DataCollatorForSeq2Seq, GenerationConfig, Seq2SeqTrainingArguments

from hf_graph2text import Graph2TextError, Graph2TextForConditionalGeneration, Graph2TextProcessor, Graph2TextTrainer
from hf_graph2text.metrics import Bleu
from hf_graph2text.training import MuonWithAdamW

from .support import first_references, tiny_model


@pytest.fixture
def trainer_of(model, processor, graphs, tmp_path):
    def made(settings=(), **options):
        usual = {"use_cpu": True, "report_to": "none", "save_strategy": "no", "max_steps": 1, "disable_tqdm": True}
        given = {"model": model, "train_dataset": graphs, "eval_dataset": graphs, "processing_class": processor}
        return Graph2TextTrainer(args=Seq2SeqTrainingArguments(tmp_path, **usual | dict(settings)), **given | options)

    return made


def test_the_flow_of_the_translation_example(trainer_of, toy_graphs, tmp_path):
    """After run_translation.py: map, train with metrics, keep the best, evaluate, predict, decode and write a card."""
    processor = Graph2TextProcessor.fit(toy_graphs, merges=60, anonymise=False)
    raw = datasets.Dataset.from_list([{"triples": g.triples, "text": g.references[0]} for g in toy_graphs[:10]])
    rows = raw.map(
        lambda batch: processor(batch["triples"], text=batch["text"]), batched=True, remove_columns=raw.column_names
    )

    def compute_metrics(found):
        predictions, labels = (np.where(ids != -100, ids, processor.tokenizer.pad_token_id) for ids in found)
        texts, references = (processor.batch_decode(ids, skip_special_tokens=True) for ids in (predictions, labels))
        assert references == list(raw["text"])
        return {
            "sacrebleu": Bleu().compute(predictions=texts, references=references)["bleu"],
            "width": predictions.shape[1],
        }

    settings = {"predict_with_generate": True, "generation_max_length": 6, "eval_strategy": "steps", "eval_steps": 1}
    settings |= {
        "save_strategy": "best",
        "metric_for_best_model": "sacrebleu",
        "load_best_model_at_end": True,
        "max_steps": 2,
    }
    parts = {"model": tiny_model(processor), "processing_class": processor, "train_dataset": rows, "eval_dataset": rows}
    trainer = trainer_of(settings, compute_metrics=compute_metrics, **parts)
    result = trainer.train()
    trainer.save_model(), trainer.save_metrics("train", result.metrics), trainer.save_state()
    assert trainer.state.log_history[0]["eval_width"] == 6
    assert trainer.evaluate(max_length=4, num_beams=2, metric_key_prefix="dev")["dev_width"] == 4
    predicted = trainer.predict(rows, metric_key_prefix="predict", max_length=5)
    assert predicted.predictions.shape == (10, 5) and {"predict_loss", "predict_sacrebleu"} <= predicted.metrics.keys()
    trainer.create_model_card(finetuned_from="none", tasks="translation", language="en")
    assert "language: en" in (tmp_path / "README.md").read_text()


def test_a_dataset_of_triples_and_texts_and_its_evaluation_by_name(trainer_of, graphs, model, processor):
    raw = datasets.Dataset.from_list([{"triples": g.triples, "text": g.references[0]} for g in graphs])
    config = GenerationConfig(max_new_tokens=3)
    trainer = trainer_of({"generation_config": config}, train_dataset=raw, eval_dataset={"all": raw, "one": graphs[:1]})
    trainer.train()
    assert (
        trainer.evaluate("one")["eval_loss"]
        == trainer.evaluate()["eval_one_loss"]
        != trainer.evaluate("all")["eval_loss"]
    )
    predicted = trainer.predict(raw.remove_columns("text")).predictions
    assert predicted.tolist() == model.generate(**processor(graphs, return_tensors="pt"), max_new_tokens=3).tolist()


def test_metrics_get_logits_without_generation(trainer_of, processor):
    trainer = trainer_of(
        compute_metrics=lambda found: {"dimensions": found.predictions.ndim},
        preprocess_logits_for_metrics=lambda logits, _: logits.argmax(-1),
    )
    assert trainer.evaluate(max_new_tokens=1)["eval_dimensions"] == 2


def test_compute_loss_func_gives_the_loss(trainer_of, model):
    before = copy.deepcopy(model.state_dict())
    trainer = trainer_of(compute_loss_func=lambda out, labels, num_items_in_batch: 0 * out.logits[..., 0].sum() + 7)
    assert trainer.train().training_loss == trainer.evaluate(max_new_tokens=1)["eval_loss"] == 7
    assert_close(model.state_dict(), before)


def test_model_init_gets_its_lora(trainer_of, processor):
    trainer = trainer_of(model=None, model_init=lambda: tiny_model(processor), lora_rank=2)
    trainer.train()
    assert any(weight.any() for name, weight in trainer.model.named_parameters() if "lora_B" in name)


def test_two_gpus_do_not_bring_data_parallel(trainer_of, model, processor, tmp_path, caplog):
    arguments = Seq2SeqTrainingArguments(tmp_path, use_cpu=True)
    arguments._n_gpu = 2
    trainer = Graph2TextTrainer(model, arguments, processing_class=processor)
    assert trainer.args.n_gpu == 1 and "accelerate launch" in caplog.text


@pytest.mark.parametrize("name", ["fsdp", "deepspeed", "sortish_sampler", "bf16_full_eval"])
def test_what_cannot_work_is_refused_by_name(model, processor, command, tmp_path, name):
    arguments = Seq2SeqTrainingArguments(tmp_path, use_cpu=True)
    setattr(arguments, name, True)
    with pytest.raises(Graph2TextError, match=name):
        Graph2TextTrainer(model, arguments, processing_class=processor)
    status, _, error = command("train", "toy", "--output", tmp_path, f"--{name}")
    assert status == 1 and name in error


def test_fp16_on_t5_and_a_text_collator_are_refused(trainer_of, backbones, processor):
    with pytest.raises(Graph2TextError, match="fp16"):
        trainer_of({"fp16": True}, model=Graph2TextForConditionalGeneration.from_backbone(backbones["flan-t5"]))
    with pytest.raises(Graph2TextError, match="DataCollatorForSeq2Seq"):
        trainer_of(data_collator=DataCollatorForSeq2Seq(processor.tokenizer))


def test_muon_takes_the_step_of_pytorchs_own():
    torch.manual_seed(0)
    ours = torch.nn.Sequential(torch.nn.Linear(24, 16, bias=False), torch.nn.Linear(16, 3))
    ours.get_output_embeddings = lambda: ours[1]
    theirs, start = copy.deepcopy(ours), copy.deepcopy(ours)
    settings = {"lr": 0.01, "weight_decay": 0.1}
    muon = torch.optim.Muon(theirs[0].parameters(), adjust_lr_fn="match_rms_adamw", **settings)
    optimisers = [
        MuonWithAdamW(ours, **settings),
        muon,
        torch.optim.AdamW(theirs[1].parameters(), 0.01, weight_decay=0),
    ]
    for _ in range(3):
        for own, other in zip(ours.parameters(), theirs.parameters(), strict=True):
            own.grad, other.grad = (gradient := torch.randn_like(own)), gradient.clone()
        for optimiser in optimisers:
            optimiser.step()
    assert_close(ours[1].state_dict(), theirs[1].state_dict())
    assert (ours[0].weight - theirs[0].weight).norm() < 0.05 * (theirs[0].weight - start[0].weight).norm()


@pytest.fixture
def batch(processor, graphs):
    return processor(graphs, text=first_references(graphs), return_tensors="pt")


@pytest.mark.parametrize("attention", ["eager", "sdpa"])
def test_choosing_an_attention_keeps_the_relations(model, batch, tmp_path, attention):
    loss = model(**batch).loss
    model.save_pretrained(tmp_path), model.set_attn_implementation(attention)
    assert (
        model(**batch).loss == AutoModel.from_pretrained(tmp_path, attn_implementation=attention)(**batch).loss == loss
    )
    with pytest.raises(Graph2TextError, match="relations"):
        model.set_attn_implementation("flex_attention")
    model.backbone.set_attn_implementation(attention)
    with pytest.raises(Graph2TextError, match="relations"):
        model(**batch)


@pytest.mark.parametrize("family", ["pegasus", "t5", "flan-t5", "bart"])
def test_transformers_common_checks(backbones, toy_graphs, graphs, processor, tmp_path, family):
    """Output flags, gradient checkpointing, resizing, and saving and loading, after its ModelTesterMixin."""
    if family != "pegasus":
        processor = Graph2TextProcessor.fit(toy_graphs, backbone=backbones[family])
    dropout = {"dropout_rate" if "t5" in family else "dropout": 0.0}
    model = tiny_model(processor, None if family == "pegasus" else {"pretrained": backbones[family], **dropout})
    batch = processor(graphs, text=first_references(graphs), return_tensors="pt")
    output = model(**batch, output_attentions=True, output_hidden_states=True)
    source, target = batch["input_ids"].shape[1], batch["labels"].shape[1]
    shapes = [
        part[-1].shape[2:] for part in (output.encoder_attentions, output.decoder_attentions, output.cross_attentions)
    ]
    assert shapes == [(source, source), (target, target), (target, source)]
    assert len(output.encoder_hidden_states) == len(output.encoder_attentions) + 1
    assert_close(model(**batch, return_dict=False)[:2], (output.loss, output.logits))

    def gradients():
        torch.manual_seed(0), model.train().zero_grad()
        model(**batch).loss.backward()
        return {name: weight.grad for name, weight in model.named_parameters() if weight.grad is not None}

    plain = gradients()
    model.gradient_checkpointing_enable()
    assert_close(gradients(), plain)

    size = output.logits.shape[-1]
    model.eval().resize_token_embeddings(size + 3, mean_resizing=False)
    model.save_pretrained(tmp_path)
    logits = AutoModel.from_pretrained(tmp_path)(**batch).logits
    assert logits.shape[-1] == size + 3
    assert_close(logits[..., :size], output.logits)


@pytest.mark.parametrize("options", [{"eos_token_id": 10_000}, {"min_length": 200}], ids=["own search", "stock search"])
def test_a_text_past_the_positions_gets_a_message(model, processor, graphs, options):
    with pytest.raises(Graph2TextError, match="128 positions"):
        model.generate(**processor(graphs[:1], return_tensors="pt"), max_length=200, **options)
