# Whole-path embeddings against the two encoders that compose a path's steps.
train: amr-en
test: amr-en/dev
columns: [Uncased BLEU, Unknown paths]
systems:
  Whole paths:
    recipe: ../recipes/amr-paths.yaml
    search: {coverage: false}
  Self-attention:
    recipe: ../recipes/amr-paths.yaml
    options: {path_encoder: self-attention}
    search: {coverage: false}
  Convolution:
    recipe: ../recipes/amr-paths.yaml
    options: {path_encoder: convolution}
    search: {coverage: false}
