# Walks a triangle and comes home, under several loads, floors and pushes.
#   motion-gen simulate examples/patrol.yaml --junit out/patrol.xml
steps:
  - goal: [1.5, 0, 90]
    expect: arrived
  - text: march
    goal: [1.5, 1.5, 180]
    expect: arrived
  - wait: 1
  - goal: [0, 0, 0]
    expect: arrived
vary:
  friction: [0.6, 1.0]
  payload: [0, 3]
  push: 0.15
