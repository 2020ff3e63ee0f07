"""The settings of each bridge; ROS parameters `sonic.*` and `unitree.*`."""

from __future__ import annotations

from pydantic import Field, field_validator

from motion_gen.core.settings import Settings
from motion_gen.safety.unitree_limits import UnitreeLimits

RUNNING_FSM = 802  # the mode of Unitree's controller that takes velocity requests and ignores them


class SonicSettings(Settings):
    """GEAR-SONIC's deploy program, started with `--input-type zmq_manager`."""

    policy: str = Field(
        default="default",
        pattern="^(default|low_latency|sonic_v1_1)$",
        description="The policy that SONIC runs: default, low_latency or sonic_v1_1",
    )
    policy_folder: str = Field(
        default="",
        description="The folder of your own policy, which SONIC must run and plans are validated "
        "with; sonic.policy names the release whose inputs it has. Empty: NVIDIA's weights",
    )
    bind: str = Field(
        default="127.0.0.1",
        description="The address on which references are served; SONIC authenticates nothing",
    )
    port: int = Field(default=5556, ge=1, le=65535, description="Where references are served")
    feedback_host: str = Field(default="127.0.0.1", description="Where SONIC runs")
    feedback_port: int = Field(default=5557, ge=1, le=65535, description="Where SONIC reports")
    lowstate: bool = Field(
        default=True,
        description="Read Unitree's lowstate, for the remote's stop button, the battery, motor "
        "faults and the hardware variant. Only the simulated robot may do without",
    )


class UnitreeSettings(UnitreeLimits):
    """Unitree's ROS topics, and its stock controller."""

    namespace: str = Field(
        default="",
        pattern=r"^(/[A-Za-z_]\w*)*$",
        description="What precedes Unitree's topic names; empty on a real robot",
    )
    stop_button: str = Field(
        default="Select",
        pattern="^(R1|L1|Start|Select|R2|L2|F1|F2|A|B|X|Y|Up|Right|Down|Left)$",
        description="The button of the hand-held remote that stops the robot",
    )
    service: str = Field(
        default="sport",
        pattern=r"^[a-z_]+$",
        description="The locomotion service: sport, or loco on older firmware",
    )
    walking_fsm: int = Field(
        default=501,
        ge=5,
        description="The FSM id in which the robot balances and walks; 500 on some firmware",
    )

    @field_validator("walking_fsm")
    @classmethod
    def _obeys_velocities(cls, fsm: int) -> int:
        if fsm == RUNNING_FSM:
            raise ValueError(f"FSM {fsm} is the running mode, which ignores velocity requests")
        return fsm
