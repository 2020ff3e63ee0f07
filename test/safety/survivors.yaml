# Mutants of safety/ that no test should tell from the original. `make mutate` fails on any other
# survivor, and on an entry that no longer survives.
- why: They differ only for a computed value exactly on a limit, which rounding makes meaningless.
  mutants:
  - 'localizer: sputed_m = disputed_m if | apart_m > _DISPUTED_M => apart_m >= _DISPUTED_M'
  - 'localizer: if | miss.distance > self._settings.distance => miss.distance >= self._settings.distance'
  - 'localizer: if | abs(miss.yaw) > self._settings.angle => abs(miss.yaw) >= self._settings.angle'
  - 'localizer: if | miss.distance > settings.distance + legs.error_m => miss.distance >= settings.distance + legs.error_'
  - 'localizer: if | abs(miss.yaw) > settings.angle + legs.error_rad  => abs(miss.yaw) >= settings.angle + legs.error_rad'
  - 'localizer: if | leaning > settings.angle + abs(then.tilt - earli => leaning >= settings.angle + abs(then.tilt - earl'
  - 'watch: toppled = | tilt(orientation) > wanted_tilt + _FALLEN_TILT_R => tilt(orientation) >= wanted_tilt + _FALLEN_TILT_'
  - 'watch: return bool( | height_m < wanted_m - _FALLEN_DROP_M => height_m <= wanted_m - _FALLEN_DROP_M'
  - 'clearance: if | base[0, 0] >= self.rest_line_m - _HARD_LINE_M => base[0, 0] > self.rest_line_m - _HARD_LINE_M'
  - 'clearance: if | base[0, 0] >= self.rest_line_m => base[0, 0] > self.rest_line_m'
  - 'clearance: if | base[0, 0] > marked_m + _PROGRESS_M => base[0, 0] >= marked_m + _PROGRESS_M'
  - 'unitree_limits: mum.accumulate(np.where( | lifts > _FLIGHT_M => lifts >= _FLIGHT_M'
  - 'unitree_limits: walking = ( | speed > STILL_M_S => speed >= STILL_M_S'
  - 'unitree_limits:  (speed > STILL_M_S) | ( | turn_rate > STILL_RAD_S => turn_rate >= STILL_RAD_S'
  - 'occupancy: if | metres.min() <= -_SIGHT_M + _RESOLUTION_M => metres.min() < -_SIGHT_M + _RESOLUTION_M'
  - 'dead_reckoning: if | abs(move.yaw) > _NOISE_RAD => abs(move.yaw) >= _NOISE_RAD'
  - 'workspace: if | room_m < min(needed_m, max(here_m, 0.0) - _ROUND => room_m <= min(needed_m, max(here_m, 0.0) - _ROUN'
  - 'workspace: if | fence.clearance(course.via).min()) < least_m => fence.clearance(course.via).min()) <= least_m'
  - 'stall: if | asked.distance >= _COMMANDED_M => asked.distance > _COMMANDED_M'
  - 'stall: if | seen.distance < _LEAST_SHARE * asked.distance => seen.distance <= _LEAST_SHARE * asked.distance'
  - 'stall: if | abs(asked.yaw) >= _COMMANDED_RAD => abs(asked.yaw) > _COMMANDED_RAD'
  - 'stall: if | abs(seen.yaw) < _LEAST_SHARE * abs(asked.yaw) => abs(seen.yaw) <= _LEAST_SHARE * abs(asked.yaw)'
- why: It does work that is not needed, which is only slower.
  mutants:
  - 'gate: if | .foot_speed, limits.flight_height) < math.inf => .foot_speed, limits.flight_height) <= math.inf'
  - 'occupancy: if metres.min() <= | -_SIGHT_M => _SIGHT_M'
- why: Either limit may be named for a value that is on the lower one, as that value passes.
  mutants:
  - 'bounds: limit = np.where( | values < low => values <= low'
- why: tilt and heading read a quaternion by index, so a fifth column is not seen.
  mutants:
  - 'watch: e else tilt(reference[3: | 7 => 8 #2'
  - 'unitree_limits: elvis"], tilt(qpos[:, 3: | 7 => 8'
  - 'braking: wise(heading(marks[:, 3: | 7 => 8'
  - 'gate: t = tilt(end[:, None, 3: | 7 => 8'
  - 'watch: e else tilt(reference[3: | 7 => 8'
- why: These first values are replaced before anything depends on them.
  mutants:
  - 'localizer:  | self._is_aligned = False => pass'
  - 'localizer: self._is_aligned = | False => True'
  - 'localizer:  | self._has_imu = True => pass'
  - 'localizer: self._has_imu = | True => False'
  - 'dead_reckoning:  | self._counted = Pose2() => pass'
  - 'buffer: self._told_to_stop = | False => True'
- why: The number of the frame in which the robot could not stand is not told.
  mutants:
  - 'active_limits: .check_trajectory(still( | 0 => 1'
- why: Without a state, the time is not read.
  mutants:
  - 'guard: rn = watch.concern(None, | 0.0 => 1.0'
- why: With no last sample, the frame is always new. The condition is there for the type checker.
  mutants:
  - 'localizer: if | last is None or is_new_frame => is_new_frame'
- why: Samples are in order, so once the nearest is before the time, no earlier one is nearer.
  mutants:
  - 'dead_reckoning: ample.time_s - time_s) > | abs(nearest.time_s - time_s) => nearest.time_s - time_s'
- why: The three sequences are made from the same two offsets.
  mutants:
  - 'clearance: ced, clearances, strict= | True => False'
- why: NumPy takes any negative length for the one to work out.
  mutants:
  - 'occupancy: e_points(points.reshape( | 1 => 2'
  - 'leg_odometry: es(qpos[None])).reshape( | 1 => 2'
- why: Room for rounding in a cell size, for which any small number does.
  mutants:
  - 'occupancy: lution_m / self.cell_m + | 0.001 => 0.0012'
  - 'occupancy: l_m / resolution_m / 2 - | 0.001 => 0.0012'
- why: The window then lies wholly off the map, and its slice is empty either way.
  mutants:
  - 'occupancy: cells.shape), high.clip( | 0 => 1'
- why: The closing stand is held, so one more step or row of it changes nothing.
  mutants:
  - 'guard: unds, ahead.motion.qpos[ | 1 => 2'
  - 'braking: _frame) / _STEP_FRAMES), | 1 => 2'
  - 'braking: NTS[_UPPER_BODY], upper[ | 1 => 2'
  - 'braking: ame:, columns] - joints[ | 1 => 2'
- why: The next frame's velocity follows from promised positions, so checking it changes nothing.
  mutants:
  - 'gate:  (each.window(due, due + | 1 => 2'
- why: Only the velocities of that trajectory are used, not its frame numbers.
  mutants:
  - 'gate: ocities - Trajectory.of( | 0 => 1'
