"""Made-up French trees, written as form/lemma/tag/head/relation/features with a space between words."""

_FEATURES = {
    "m": "Gender=Masc",
    "f": "Gender=Fem",
    "s": "Number=Sing",
    "p": "Number=Plur",
    "1": "Person=1",
    "3": "Person=3",
    "N": "Mood=Ind|Tense=Pres|VerbForm=Fin",
    "T": "Tense=Past|VerbForm=Part",
    "I": "VerbForm=Inf",
    "R": "PronType=Rel",
}

TREES = {
    "Le chat mange la souris.": "Le/le/DET/2/det chat/chat/NOUN/3/nsubj/ms mange/manger/VERB/0/root/N3s "
    "la/le/DET/5/det souris/souris/NOUN/3/obj/fs ././PUNCT/3/punct",
    "La souris a été mangée par le chat.": "La/le/DET/2/det souris/souris/NOUN/5/nsubj:pass/fs "
    "a/avoir/AUX/5/aux:tense/N3s été/être/AUX/5/aux:pass/T mangée/manger/VERB/0/root/Tfs par/par/ADP/8/case "
    "le/le/DET/8/det chat/chat/NOUN/5/obl:agent/ms ././PUNCT/5/punct",
    "Elle n'est pas partie avec Anne Roux.": "Elle/lui/PRON/5/nsubj/3fs n'/ne/ADV/5/advmod "
    "est/être/AUX/5/aux:tense/N3s pas/pas/ADV/5/advmod partie/partir/VERB/0/root/Tfs avec/avec/ADP/7/case "
    "Anne/Anne/PROPN/5/obl:mod Roux/Roux/PROPN/7/flat:name ././PUNCT/5/punct",
    "Cet homme parle de l'arbre qui pousse dans un jardin.": "Cet/ce/DET/2/det homme/homme/NOUN/3/nsubj/ms "
    "parle/parler/VERB/0/root/N3s de/de/ADP/6/case l'/le/DET/6/det arbre/arbre/NOUN/3/obl:arg/ms "
    "qui/qui/PRON/8/nsubj/R pousse/pousser/VERB/6/acl:relcl/N3s dans/dans/ADP/11/case un/un/DET/11/det "
    "jardin/jardin/NOUN/8/obl:mod/ms ././PUNCT/3/punct",
    "Je crois que les pommes, les poires et les figues sont mûres.": "Je/moi/PRON/2/nsubj/1s "
    "crois/croire/VERB/0/root/N1s que/que/SCONJ/13/mark les/le/DET/5/det pommes/pomme/NOUN/13/nsubj/fp "
    ",/,/PUNCT/8/punct les/le/DET/8/det poires/poire/NOUN/5/conj/fp et/et/CCONJ/11/cc les/le/DET/11/det "
    "figues/figue/NOUN/5/conj/fp sont/être/AUX/13/cop/N3p mûres/mûr/ADJ/2/ccomp/fp ././PUNCT/2/punct",
    "Une petite barque rouge se balance doucement.": "Une/un/DET/3/det petite/petit/ADJ/3/amod/fs "
    "barque/barque/NOUN/6/nsubj/fs rouge/rouge/ADJ/3/amod/s se/soi/PRON/6/expl:pv/3 balance/balancer/VERB/0/root/N3s "
    "doucement/doucement/ADV/6/advmod ././PUNCT/6/punct",
}
ACTIVE, PASSIVE, NEGATIVE, RELATIVE, CONJUNCTS, REFLEXIVE = TREES


def rows(text, **changes):
    """The cells of each word. `changes` replaces pieces of the short form."""
    short = TREES[text]
    for old, new in changes.items():
        short = short.replace(old, new)
    table = []
    for number, word in enumerate(short.split(), 1):
        form, lemma, tag, head, relation, *letters = word.split("/")
        features = "|".join(_FEATURES[letter] for letter in "".join(letters)) or "_"
        table.append([str(number), form, lemma, tag, "_", features, head, relation, "_", "_"])
    return table


def block(table, text=None):
    return f"# text = {text}\n" * bool(text) + "".join("\t".join(row) + "\n" for row in table) + "\n"


def conllu(*texts):
    return "".join(block(rows(text), text) for text in texts or TREES)
