# A tour of a stand, inside 2 m of its start and within the limits of Unitree's controller.
# Time speech and lights by the topic markers.
# It stands for its two cues; under Unitree's controller, at its goals too.
#   motion-gen simulate examples/show.yaml --controller unitree
#   motion-gen perform examples/show.yaml
#   ros2 topic pub --once trigger std_msgs/String "data: drinks"
steps:
  - name: welcome
    text: wave with both hands
    markers: [{name: say hello, time: 0.5}]
  - spread your arms
  - name: to the exhibit
    text: wave your right hand while walking
    goal: [0.9, 0, 45]
  - name: exhibit
    text: point to the left
    markers: [{name: spotlight, time: 1}]
  - think, then shrug
  - name: serve
    trigger: drinks
    hold: carry a tray
    goal: [0.6, 0.8, 180]
  - goal: [0, 0, 0]
    speed: 0.8
  - release: true
  - name: finale
    at: 36
    text: clap 3 times
    markers: [{name: music}]
  - wave goodbye
