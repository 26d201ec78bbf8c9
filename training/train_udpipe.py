"""Train a UDPipe model, as a parser for build-corpus. Its settings are lighter than UDPipe's own.

python training/train_udpipe.py fr_sequoia-ud-train.conllu fr_fqb-ud-test.conllu --output french.udpipe
"""

import argparse
import sys
from pathlib import Path

from ufal.udpipe import InputFormat, ProcessingError, Sentence, Sentences, Trainer


def train(treebanks: list[Path], output: Path, passes: int) -> None:
    sentences, error, reader = Sentences(), ProcessingError(), InputFormat.newConlluInputFormat()
    for treebank in treebanks:
        reader.setText(treebank.read_text(encoding="utf-8"))
        while reader.nextSentence(sentence := Sentence(), error):
            sentences.append(sentence)
        if error.occurred():
            sys.exit(f"{treebank}: {error.message}")
    tokenizer = f"epochs={2 * passes};dimension=16;learning_rate=0.01"
    tagger = f"iterations={passes};use_xpostag=0;provide_xpostag=0;guesser_suffix_rules=6"
    parser = f"iterations={passes};hidden_layer=100;embedding_form=30;use_gold_tags=1;transition_oracle=static"
    model = Trainer.train("morphodita_parsito", sentences, Sentences(), tokenizer, tagger, parser, error)
    if error.occurred():
        sys.exit(error.message)
    output.write_bytes(model)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("treebanks", nargs="+", type=Path)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--passes", type=int, default=5)
    train(**vars(parser.parse_args()))
