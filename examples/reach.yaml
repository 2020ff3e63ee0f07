# Passes a waypoint, then puts the left wrist on a point.
#   motion-gen generate examples/reach.yaml -o out/reach.npz
steps:
  - relative: true
    constraints:
      - {time: 3, waypoint: [0.8, 0.2, 0]}
      - {time: 5, left_hand: [1.1, 0.4, 1.0]}
