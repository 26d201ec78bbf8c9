# Whole-path embeddings against the two encoders that compose a path's steps.
tables:
  amr-paths:
    recipe: ../recipes/amr-paths.yaml
    train: amr-en
    test: amr-en/dev
    search: {coverage: false}
    protocol: amr
    columns: [BLEU, Text loss, Unknown paths]
    systems:
      Whole paths:
      Self-attention:
        options: {path_encoder: self-attention}
      Convolution:
        options: {path_encoder: convolution}
