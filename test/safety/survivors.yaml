# Mutants of safety/ that no test can tell from the original. `make mutate` fails on any other.
- why: They differ only for a value exactly on a limit, which rounding makes meaningless.
  mutants:
  - 'gate: if not | np.maximum.reduce(excess, axis=None, initial=0.0 => np.maximum.reduce(excess, axis=None, initial=0.0'
  - 'gate:  column = np.argwhere(~( | excess <= TOLERANCE => excess < TOLERANCE'
  - 'gate: p.broadcast_to(np.where( | value < low => value <= low'
  - 'fence: if | needed > budget => needed >= budget'
  - 'fence: row = int(( | beyond > allowed => beyond >= allowed'
- why: It runs the limb checks with infinite limits, which is only slower.
  mutants:
  - 'gate: if | min(limits.hand_speed, limits.foot_speed, limits => min(limits.hand_speed, limits.foot_speed, limits'
- why: The next frame's velocity follows from promised positions, so checking it changes nothing.
  mutants:
  - 'gate:  (each.window(due, due + | 1 => 2'
- why: Only the velocities of that trajectory are used, not its frame numbers.
  mutants:
  - 'gate: ocities - Trajectory.of( | 0 => 1'
- why: tilt reads only the quaternion's x and y.
  mutants:
  - 'gate: t = tilt(end[:, None, 3: | 7 => 8'
  - 'watch: e else tilt(reference[3: | 7 => 8'
- why: These first values are replaced before anything reads them.
  mutants:
  - 'guard:  | self._stopping = False => pass'
  - 'guard: self._brake_frame = | 0 => 1'
  - 'guard: self._stopping = | False => True'
  - 'guard: self._held = Held( | 0.0 => 1.0'
- why: Taking the same early stop again gives the same trajectory.
  mutants:
  - 'guard:  | self._early_stop = None => pass'
- why: A held trajectory's last two rows are the same stand.
  mutants:
  - 'fence: eyond(held.motion.qpos[- | 1 => 2'
