"""Tiny random checkpoints with the quirks of the pretrained families."""

import json
import string

import torch
from tokenizers import pre_tokenizers
from transformers import (
    AutoConfig,
    AutoModelForSeq2SeqLM,
    BartTokenizer,
    ByT5Tokenizer,
    MBart50Tokenizer,
    T5Tokenizer,
)

FAMILIES = ["t5", "flan-t5", "mt5", "byt5", "bart", "mbart"]
UNTIED = ("flan-t5", "mt5", "byt5")


def save_backbone(family, folder):
    torch.manual_seed(0)
    # Like T5's, it has é and lacks ø and <.
    pieces = [
        "▁",
        "▁is",
        "▁in",
        "▁the",
        "▁Elder",
        "é",
        *sorted(set(string.printable) - set(string.whitespace + "<{}~^\\`")),
    ]
    if family == "bart":
        tokens = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
        tokenizer = BartTokenizer(vocab={token: i for i, token in enumerate(tokens)}, merges=[])
    elif family == "mbart":
        tokenizer = MBart50Tokenizer(vocab=[(piece, -1.0) for piece in ("<s>", "<pad>", "</s>", "<unk>", *pieces)])
    elif family == "byt5":
        tokenizer = ByT5Tokenizer()
    else:
        tokenizer = T5Tokenizer(vocab=[(piece, -1.0) for piece in ("<pad>", "</s>", "<unk>", *pieces)], extra_ids=0)
    if family.endswith("bart"):
        shape = {"encoder_layers": 1, "decoder_layers": 1, "encoder_ffn_dim": 24, "decoder_ffn_dim": 24, "d_model": 16}
        heads = {"encoder_attention_heads": 2, "decoder_attention_heads": 2}
        config = AutoConfig.for_model(family, scale_embedding=family == "mbart", **heads, **shape)
    else:
        shape = {"d_model": 16, "d_kv": 6, "d_ff": 24, "num_layers": 2, "num_heads": 2, "decoder_start_token_id": 0}
        flan = {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False} if family in UNTIED else {}
        config = AutoConfig.for_model("mt5" if family == "mt5" else "t5", **shape, **flan)
    config.vocab_size = len(tokenizer)
    model = AutoModelForSeq2SeqLM.from_config(config)
    if family in UNTIED:
        model.lm_head.weight = torch.nn.Parameter(torch.randn_like(model.lm_head.weight))
    model.save_pretrained(folder), tokenizer.save_pretrained(folder)
    if family in UNTIED:
        settings = json.loads((folder / "config.json").read_text())
        (folder / "config.json").write_text(json.dumps(settings | {"tie_word_embeddings": False}))
    return folder
