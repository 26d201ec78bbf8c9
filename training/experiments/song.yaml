# Song et al.'s experiments. As in the paper, there are no placeholders and no coverage constraints.
recipe: ../recipes/webnlg-small.yaml
paper_size: {recipe: ../recipes/webnlg-baseline.yaml}
train: webnlg-2017
test: webnlg-2017/test
# The test set's seen part.
categories: [Airport, Astronaut, Building, City, ComicsCharacter, Food, Monument, SportsTeam, University, WrittenWork]
search: {coverage: false}
protocol: webnlg-2017
judge: kg-en-compact
tables:
  table-6:
    columns: [Seeds, BLEU, p, METEOR, Relation recall, Text loss, Step time]
    baseline: Relation-aware baseline
    systems:
      Relation-aware baseline:
        seeds: [1, 2, 3]
        paper: 60.51
      + Loss 1:
        options: {triple_loss_weight: 0.05}
        paper: 61.78
      + Loss 2:
        options: {graph_loss_weight: 0.15}
        paper: 62.29
      + Both:
        options: {triple_loss_weight: 0.05, graph_loss_weight: 0.15}
        seeds: [1, 2, 3]
        paper: 62.89
      + Both, with placeholders:
        options: {triple_loss_weight: 0.05, graph_loss_weight: 0.15, anonymise: true}
      Plain Transformer:
        # Without relations, the encoder has to read the structure from the triples written out.
        options: {relation_attention: none, layout: linear}
  full-size:
    recipe: ../recipes/webnlg-brief.yaml
    columns: [Seeds, BLEU, p, METEOR, Text loss]
    baseline: Relation-aware baseline
    systems:
      Relation-aware baseline:
        paper: 60.51
      + Loss 1:
        options: {triple_loss_weight: 0.05}
        paper: 61.78
      + Loss 2:
        options: {graph_loss_weight: 0.15}
        paper: 62.29
      + Both:
        options: {triple_loss_weight: 0.05, graph_loss_weight: 0.15}
        paper: 62.89
  longer:
    recipe: ../recipes/webnlg-longer.yaml
    seeds: [1, 2, 3]
    columns: [Seeds, BLEU, p, METEOR, Relation recall, Text loss]
    baseline: Relation-aware baseline
    systems:
      Relation-aware baseline:
      + Both:
        options: {triple_loss_weight: 0.05, graph_loss_weight: 0.15}
  table-4:
    # The paper's figures are on LDC2015E86.
    columns: [BLEU, Relation recall, Text loss]
    systems:
      Loss 1:
        options: {triple_loss_weight: 0.05}
        paper: 30.47
      Loss 1 without edge labels:
        options: {triple_loss_weight: 0.05, predict_arc_labels: false}
        paper: 29.39
      Loss 2:
        options: {graph_loss_weight: 0.15}
        paper: 31.13
      Loss 2 without edge labels:
        options: {graph_loss_weight: 0.15, linearise_edge_labels: false}
        paper: 30.36
      Loss 2 with random linearisation:
        options: {graph_loss_weight: 0.15, linearisation: random}
        paper: 31.07
  alpha:
    test: webnlg-2017/dev
    columns: [BLEU, Text loss]
    plot: triple_loss_weight
    systems:
      0: {options: {triple_loss_weight: 0.0}, seeds: [1, 2, 3]}
      0.05: {options: {triple_loss_weight: 0.05}}
      0.3: {options: {triple_loss_weight: 0.3}}
  beta:
    test: webnlg-2017/dev
    columns: [BLEU, Text loss]
    plot: graph_loss_weight
    systems:
      0: {options: {graph_loss_weight: 0.0}, seeds: [1, 2, 3]}
      0.15: {options: {graph_loss_weight: 0.15}}
      0.6: {options: {graph_loss_weight: 0.6}}
  tables-1-and-2:
    # The paper's figures are BLEU and people's relation recall, on LDC2015E86.
    recipe: ../recipes/amr-small.yaml
    paper_size: {recipe: ../recipes/amr-paper.yaml}
    train: amr-en
    test: amr-en/test
    every: 2
    # After so few steps a model can loop on a long biomedical graph, which is slow and swamps the score.
    search: {max_new_tokens: 128}
    categories: null
    protocol: amr
    judge: amr-en
    columns: [BLEU, p, Relation recall, Text loss]
    baseline: Baseline
    systems:
      Baseline:
        options: {triple_loss_weight: 0.0, graph_loss_weight: 0.0}
        paper: 29.11 / 78.00
      + Both:
        paper_size: {recipe: ../recipes/amr-paper.yaml, options: {triple_loss_weight: 0.05, graph_loss_weight: 0.15}}
        paper: 31.41 / 85.13
