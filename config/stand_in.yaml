# After robot.yaml: the simulated robot speaks a real controller's protocol, away from its ports
# and topics.
/**:
  ros__parameters:
    stand_in: true
    tracker: builtin  # what balances the simulated robot, so also what validates
    sonic:
      port: 25556
      feedback_port: 25557
      lowstate: false
    unitree:
      namespace: /simulated_g1
