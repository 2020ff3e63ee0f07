# Carries a box from one table to another. Close and open the fingers on the markers grasp and release.
#   motion-gen simulate examples/box.yaml
steps:
  - pick_up: [0.8, 0, 0.85, 0]
    box: {size: [0.2, 0.3, 0.2], mass: 1}
  - put_down: [0.3, 0.9, 0.95, 90]
