version: 1
steps:
  - wave your right hand
  - {text: sneak, goal: [2, 1, 90], via: [[1, 0]], relative: true, expect: arrived}
  - {velocity: [0.3, 0.1, 45], seconds: 2, seed: 7, expect: any}
  - {clip: dance, expect: refused}
  - wait: 1.5
  - samples: 2
    history_frames: 8
    steps: 5
    text_guidance: 3
    constraint_guidance: 1.5
    constraints:
      - {time: 3, waypoint: [0.8, 0.2, 180]}
      - {time: 5, left_hand: [1.1, 0.4, 1.0], orientation: [0, 0, 180]}
  - constraints: constraints.json
vary: {seeds: 3, friction: [0.6, 1.0], payload: 3, delay: 0.02, push: 0.15}
stays_up: false
