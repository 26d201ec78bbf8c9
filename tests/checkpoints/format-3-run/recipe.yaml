data: {path: triples.jsonl}
processor: {merges: 0, placeholders: 4, max_length: 128}
backbone: {d_model: 8, encoder_layers: 1, decoder_layers: 1, encoder_attention_heads: 1, decoder_attention_heads: 1, encoder_ffn_dim: 8, decoder_ffn_dim: 8}
model: {triple_loss_weight: 0, graph_loss_weight: 0}
training: {max_steps: 1, save_steps: 1, bf16: false, disable_tqdm: true}
