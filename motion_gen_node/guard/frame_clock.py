"""The guard's timeline, and the ROS stamps of its frames."""

from __future__ import annotations

from rclpy.clock import Clock, ClockType
from rclpy.node import Node

from ..messages import FRAME_NS

_CLOCK_STEP_NS = 5_000_000
_TOGETHER_NS = 500_000


class FrameClock:
    """Counts on the monotonic clock, or on /clock under use_sim_time."""

    def __init__(self, node: Node) -> None:
        self._ros = node.get_clock()
        simulated = node.get_parameter("use_sim_time").value
        self.source = self._ros if simulated else Clock(clock_type=ClockType.STEADY_TIME)
        self.start()

    def start(self) -> None:
        """Frame 0 begins now, so a timer made next fires just after each frame begins."""
        self._read_ns, self._elapsed_ns = self.source.now().nanoseconds, 0
        self._zero_ns = self._ros.now().nanoseconds  # the ROS time of frame 0

    def now(self) -> float:
        """Frames since the start. A clock that is set back only pauses it."""
        before_ns, self._read_ns = self._read_ns, self.source.now().nanoseconds
        ros_ns, after_ns = self._ros.now().nanoseconds, self.source.now().nanoseconds
        if before_ns:  # /clock reads zero until it is first heard
            self._elapsed_ns += max(self._read_ns - before_ns, 0)
        # Being pre-empted between the two clocks must not pass for a step of one of them.
        stepped = abs(ros_ns - self._elapsed_ns - self._zero_ns) > _CLOCK_STEP_NS
        if stepped and after_ns - self._read_ns < _TOGETHER_NS:
            self._zero_ns = ros_ns - self._elapsed_ns
        return self._elapsed_ns / FRAME_NS

    def stamp_ns(self, frame: float) -> int:
        """A frame keeps its stamp from message to message, unless the ROS clock is stepped."""
        return self._zero_ns + round(frame * FRAME_NS)
