"""Tiny random checkpoints with the quirks of the three pretrained families."""

import json
import string

import torch
from tokenizers import pre_tokenizers
from transformers import (
    AutoConfig,
    AutoModelForSeq2SeqLM,
    BartTokenizer,
    T5Tokenizer,
)

FAMILIES = ["t5", "flan-t5", "bart"]


def save_backbone(family, folder):
    torch.manual_seed(0)
    if family == "bart":
        tokens = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
        tokenizer = BartTokenizer(vocab={token: i for i, token in enumerate(tokens)}, merges=[])
        shape = {"encoder_layers": 1, "decoder_layers": 1, "encoder_ffn_dim": 24, "decoder_ffn_dim": 24}
        config = AutoConfig.for_model("bart", encoder_attention_heads=2, decoder_attention_heads=2, d_model=16, **shape)
    else:
        # Like T5's, it has é and lacks ø and <.
        pieces = ["<pad>", "</s>", "<unk>", "▁", "▁is", "▁in", "▁the", "▁Elder", "é"]
        pieces += sorted(set(string.printable) - set(string.whitespace + "<{}~^\\`"))
        tokenizer = T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=0)
        shape = {"d_model": 16, "d_kv": 6, "d_ff": 24, "num_layers": 2, "num_heads": 2, "decoder_start_token_id": 0}
        flan = {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False}
        config = AutoConfig.for_model("t5", **shape, **(flan if family == "flan-t5" else {}))
    config.vocab_size = len(tokenizer)
    model = AutoModelForSeq2SeqLM.from_config(config)
    if family == "flan-t5":
        model.lm_head.weight = torch.nn.Parameter(torch.randn_like(model.lm_head.weight))
    model.save_pretrained(folder), tokenizer.save_pretrained(folder)
    if family == "flan-t5":
        settings = json.loads((folder / "config.json").read_text())
        (folder / "config.json").write_text(json.dumps(settings | {"tie_word_embeddings": False}))
    return folder
