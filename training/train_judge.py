"""Train the judge: a LoRA of a T5 encoder, on the written corpus, its judged texts and Rel2Text.

python training/train_judge.py rel2text runs/judge --steps 1500
"""

import argparse
import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from build_triples_corpus import rel2text, written
from judge_lessons import UNKNOWN, UNSUPPORTED, Lesson, Teacher
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer
from written_corpus import FOLDER, Example, examples

from hf_graph2text import Graph
from hf_graph2text.faithfulness import JudgeModel, TrainedJudge
from hf_graph2text.training import MuonWithAdamW, add_lora, keep_freed_memory

JUDGED_HELD_OUT_EVERY = 10
# Of eight. The judge then learns from a third more pairs in the same time, and checks as many more.
_LAYERS = 6
# Chosen on the dev corpora of report_judge.py. At 0, the judge doubts too many paraphrases.
_THRESHOLD = 2.0
_JUDGED_SHARE, _FAULT_SHARE, _MOST_TOKENS, _POOL, _WARM_UP = 0.24, 0.62, 170, 1500, 30


def judged(held_out: bool) -> list[Example]:
    """Neighbouring examples can share a graph, so they are held out in runs."""
    found = [example for name in ("fluent", "plain") for example in examples(FOLDER / f"judged-{name}.txt")]
    kept = [example for n, example in enumerate(found) if (n // 10 % JUDGED_HELD_OUT_EVERY == 0) == held_out]
    # The generator's texts are of graphs that are not held out.
    return kept if held_out else kept + list(examples(FOLDER / "judged-generated.txt"))


def lessons(faithful: Sequence[Example], marked: Sequence[Example], rng: random.Random) -> Iterator[Lesson]:
    teacher = Teacher(faithful, rng)
    # Other writers' styles are rare, and worth more than their share.
    faithful = [*faithful, *[example for example in marked if not example.unsaid and not example.unsupported] * 2]
    while True:
        if rng.random() < _JUDGED_SHARE:
            lesson = Lesson.of(rng.choice(marked))
        elif rng.random() < _FAULT_SHARE:
            [fault] = rng.choices(list(teacher.FAULTS), list(teacher.FAULTS.values()))
            while not (lesson := teacher.lesson(rng.choice(faithful), fault)):
                pass
        else:
            lesson = Lesson.of(rng.choice(faithful))
            lesson = teacher.with_names_exchanged(lesson) if rng.random() < 0.15 else lesson
        if rng.random() < 0.6:
            order = rng.sample(range(len(lesson.facts)), len(lesson.facts))
            lesson.facts, lesson.unsaid = [lesson.facts[i] for i in order], [lesson.unsaid[i] for i in order]
        yield lesson


def batches(source: Iterator[Lesson], judge: TrainedJudge, tokens: int, rng: random.Random) -> Iterator[list]:
    while True:
        pool = [
            (judge.encode(Graph.from_triples(x.facts), x.text), x) for x, _ in zip(source, range(_POOL), strict=False)
        ]
        found: list[list] = [[]]
        for row, lesson in sorted(pool, key=lambda pair: len(pair[0].ids)):
            if len(row.ids) <= _MOST_TOKENS:
                found += [[]] if (len(found[-1]) + 1) * len(row.ids) > tokens else []
                found[-1].append((row, lesson))
        yield from rng.sample(found, len(found))


def losses(judge: TrainedJudge, batch: list) -> torch.Tensor:
    """Of the facts, of the words whose labels are known, and of each text's most suspect word."""
    of_facts, of_words = judge.model.logits([row for row, _ in batch])
    unsaid = pad_sequence([torch.tensor(lesson.unsaid).float() for _, lesson in batch], True, UNKNOWN)
    outside = UNKNOWN - 1
    labels = [[x.words[end - 1] if end else outside for _, end in row.spans] for row, x in batch]
    words = pad_sequence(list(map(torch.tensor, labels)), True, outside).float()
    adds = torch.tensor([UNKNOWN if lesson.adds is None else lesson.adds for _, lesson in batch]).float()
    suspects = (words != outside) & ((words != 0) | (adds[:, None] != UNSUPPORTED))
    worst = of_words.masked_fill(~suspects, -30).amax(1)

    def summed(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
        targets = targets.to(logits.device)
        return binary_cross_entropy_with_logits(logits[targets >= 0], targets[targets >= 0], reduction="sum")

    return torch.stack([summed(of_facts, unsaid), 0.08 * summed(of_words, words), 0.6 * summed(worst, adds)]) / len(
        batch
    )


def train(rel2text_folder: Path, output: Path, backbone: str, steps: int, tokens: int, rank: int, rate: float) -> None:
    torch.manual_seed(0)
    rng, model, tokenizer = (
        random.Random(0),
        JudgeModel.from_backbone(backbone, _LAYERS),
        AutoTokenizer.from_pretrained(backbone),
    )
    add_lora(model, rank)
    model.config.fact_threshold = model.config.word_threshold = _THRESHOLD
    judge = TrainedJudge(model.train(), tokenizer)
    optimiser = MuonWithAdamW(model, weight_decay=0.0, lr=rate, betas=(0.9, 0.98))
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / _WARM_UP, 1 - step / steps))
    source = lessons(written(held_out=False) + rel2text(rel2text_folder / "train.jsonl"), judged(held_out=False), rng)
    started, totals, seen = time.monotonic(), torch.zeros(3), 0
    for step, batch in zip(range(1, steps + 1), batches(source, judge, tokens, rng), strict=False):
        parts = losses(judge, batch)
        parts.sum().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step(), schedule.step(), model.zero_grad()
        totals, seen = totals + parts.detach(), seen + len(batch)
        if step % 50 == 0 or step == steps:
            means = ", ".join(f"{total / 50:.3f}" for total in totals.tolist())
            print(f"step {step}: losses {means}; {seen} pairs in {time.monotonic() - started:.0f} s", flush=True)
            totals.zero_()
            model.save_pretrained(output), tokenizer.save_pretrained(output)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rel2text_folder", type=Path, help="a folder with Rel2Text's train.jsonl")
    parser.add_argument("output", type=Path)
    parser.add_argument("--backbone", default="google/flan-t5-small")
    parser.add_argument("--steps", type=int, default=1500)
    parser.add_argument("--tokens", type=int, default=1600, help="in a batch")
    parser.add_argument("--rank", type=int, default=32)
    parser.add_argument("--rate", type=float, default=2e-3)
    keep_freed_memory()
    train(**vars(parser.parse_args()))
