# The same file runs offline and on a running robot:
#   motion-gen generate examples/greet.yaml -o out/greet.npz
#   motion-gen perform examples/greet.yaml
steps:
  - walk forward 1 m
  - wave your right hand
  - take a bow
  - text: do a backflip
    expect: refused
  - turn around
