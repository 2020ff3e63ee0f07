"""Serves the simulated robot on Unitree's topics, under a namespace that no real robot uses."""

from __future__ import annotations

import json
from typing import Any

import numpy as np
from rclpy.node import Node

from motion_gen.bridge.settings import UnitreeSettings
from motion_gen.bridge.unitree.messages import WEIGHT_SLOT, ArmCommand
from motion_gen.core.errors import InputError
from motion_gen.core.joints import JOINTS
from motion_gen.sim.stand_ins.unitree import UnitreeStandIn

from ..unitree import unitree_types

# What both the bridge and the stand-in use unless told otherwise.
STAND_IN_SETTINGS = UnitreeSettings(namespace="/simulated_g1")


class UnitreeTopics:
    """`lowstate` and `battery` are the messages that it publishes, for a test to spoil."""

    def __init__(
        self, node: Node, stand_in: UnitreeStandIn, settings: UnitreeSettings = STAND_IN_SETTINGS
    ) -> None:
        if not (space := settings.namespace):
            raise InputError(
                "the simulated robot does not use a real robot's topics: set unitree.namespace"
            )
        hg, api = unitree_types()
        self._stand_in, self._response = stand_in, api.Response
        self.lowstate, self.battery = hg.LowState(mode_machine=5), hg.BmsState(soc=100)
        service = f"{space}/api/{settings.service}"
        self._lowstate_out = node.create_publisher(hg.LowState, f"{space}/lowstate", 1)
        self._battery_out = node.create_publisher(hg.BmsState, f"{space}/lf/bmsstate", 1)
        self._responses_out = node.create_publisher(api.Response, f"{service}/response", 16)
        node.create_subscription(hg.LowCmd, f"{space}/arm_sdk", self._on_arms, 1)
        node.create_subscription(api.Request, f"{service}/request", self._on_request, 16)

    def advance(self, seconds: float) -> None:
        """In place of the simulated robot's own `advance`."""
        self._stand_in.advance(seconds)
        state = self._stand_in.reading(0.0)
        rows = zip(state.joints.tolist(), state.joint_velocities.tolist(), strict=True)
        for motor, row in zip(self.lowstate.motor_state, rows, strict=False):
            motor.q, motor.dq = row
        self.lowstate.imu_state.quaternion[:] = state.orientation
        self.lowstate.tick += 1
        self._lowstate_out.publish(self.lowstate)
        self._battery_out.publish(self.battery)

    def close(self) -> None:
        """Its topics go with the node."""

    def _on_arms(self, message: Any) -> None:
        motors = message.motor_cmd
        joints, velocities = np.array([(motor.q, motor.dq) for motor in motors[: len(JOINTS)]]).T
        self._stand_in.command_arms(ArmCommand(motors[WEIGHT_SLOT].q, joints, velocities))

    def _on_request(self, request: Any) -> None:
        self._stand_in.request(
            request.header.identity.api_id, json.loads(request.parameter or "{}")
        )
        for reply in self._stand_in.replies():
            response = self._response(data=reply.data)
            response.header.identity = request.header.identity
            response.header.status.code = reply.code
            self._responses_out.publish(response)
