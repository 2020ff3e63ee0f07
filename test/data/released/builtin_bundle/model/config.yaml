autoencoder:
  activation: gelu
  causal_decoder: true
  causal_encoder: true
  encode_with_normalization: true
  encode_with_quantization: true
  feature_mode:
  - body
  - pose
  - body
  - root
  ff_size: 1
  fsq_level_list: 65536
  latent_dim: 128
  latent_embedding_dim: 128
  motion_rep:
    fps: 25
    skeleton:
      _target_: ardy.skeleton.G1Skeleton34
  norm_first: false
  num_frames_per_token: 4
  num_heads: 1
  num_layers: 0
cfg_type: nocfg
denoiser:
  activation: gelu
  constrained_features: 5
  ff_size: 384
  input_first_heading_angle: true
  latent_dim: 192
  latent_embedding_dim: 128
  llm_shape:
  - 1
  - 128
  motion_mask_mode: concat
  motion_rep:
    fps: 25
    skeleton:
      _target_: ardy.skeleton.G1Skeleton34
  nframe_root_dim: 20
  norm_first: false
  num_frames_per_token: 4
  num_heads: 4
  num_layers: 4
  num_root_layers: 2
  positional_encoding_mode: learned_prefix_zero_at_first_generation
  use_text_mask: false
gen_horizon_len: 8
num_base_steps: 10
rotate_to_heading: true
