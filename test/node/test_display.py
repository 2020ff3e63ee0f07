"""What RViz is given. RViz itself is not run."""

import math
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree

import numpy as np
import pytest
import trimesh
import yaml
from node.live import START_S, running

from motion_gen import msg
from motion_gen.core.errors import InputError
from motion_gen.core.files import CONFIG
from motion_gen.core.joints import LINKS
from motion_gen.core.planar import Pose2
from motion_gen.core.rotations import quat_to_matrix
from motion_gen.node import messages
from motion_gen.node.display.description import Description
from motion_gen.node.display.view import View
from motion_gen.node.system import describe


def test_the_rviz_option_names_a_config_or_says_what_is_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="rviz2 is not on PATH"):
        describe(rviz=True)
    (tmp_path / "rviz2").symlink_to(sys.executable)
    assert "display_node" in describe(rviz=True).executables
    assert describe(rviz=True).viewer[2].endswith("motion_gen.rviz")
    assert "recorder_node" not in describe("sonic", only="planner").executables


def test_the_configs_topics_show_the_robot_and_take_a_goal(robot):
    from geometry_msgs.msg import PoseStamped
    from visualization_msgs.msg import MarkerArray

    config = yaml.safe_load((CONFIG / "motion_gen.rviz").read_text())["Visualization Manager"]
    frame, seen = config["Global Options"]["Fixed Frame"], {}

    def keep(array):
        seen.update({(m.ns, m.id): m for m in array.markers if m.action == m.ADD})

    with running(fenced="always") as live:
        live.processes.start("display_node")
        node = live.client.node
        listeners = [
            node.create_subscription(MarkerArray, display["Topic"]["Value"], keep, 1)
            for display in config["Displays"]
            if display["Class"].endswith("MarkerArray")
        ]
        tool = next(tool for tool in config["Tools"] if tool["Class"].endswith("SetGoal"))
        goals = node.create_publisher(PoseStamped, tool["Topic"]["Value"], 5)
        live.wait(lambda: {("robot", 0), ("tubes", 0), ("fence", 0)} <= set(seen), START_S)
        for listener in listeners[:2]:
            node.destroy_subscription(listener)
        standing = dict(seen)
        corners = np.vstack([in_odom(m) for (name, _), m in standing.items() if name == "robot"])

        goal = PoseStamped(pose=messages.floor_pose_message(Pose2(1.0, 0.0, 0.0)))
        goal.header.frame_id = frame
        for _ in range(10):  # other nodes subscribe too, so a match need not be the planner's
            goals.publish(goal)
            if live.client.wait_for(lambda: live.status.commands > 0, 2):
                break
        live.wait(lambda: {("path", 0), ("footsteps", 0)} <= set(seen))
        live.wait(lambda: any(point.x > 0.1 for point in seen["footsteps", 0].points))

    assert {marker.header.frame_id for marker in seen.values()} == {frame}
    assert (corners[:, 2].min(), corners[:, 2].max()) == pytest.approx((0, 1.3), abs=0.04)
    assert max(point.x for point in seen["fence", 0].points) == pytest.approx(2, abs=0.2)
    for (name, number), tube in standing.items():
        if name == "tubes":
            axis = quat_to_matrix(messages.quat_of(tube.pose, "it"))[:, 2] * tube.scale.z
            ends = np.array([(p.x, p.y, p.z) for p in standing["ends", number].points])
            assert np.cross(axis, ends[1] - ends[0]) == pytest.approx(0, abs=1e-4)


def in_odom(marker):
    vertices = trimesh.load(unquote(urlparse(marker.mesh_resource).path)).vertices
    turn = quat_to_matrix(messages.quat_of(marker.pose, "it"))
    return vertices @ turn.T + messages.position_of(marker.pose, "it")


def test_the_frames_of_the_description_are_the_robots_own(robot):
    description, qpos = Description(robot), robot.stand()
    qpos[:7] = 0, 0, 0, 1, 0, 0, 0
    qpos[7:] = np.random.default_rng(0).uniform(robot.lower, robot.upper)
    sent = description.fixed_transforms + description.moving_transforms(qpos[7:])
    by_child = {message.child_frame_id: message for message in sent}

    def in_pelvis(link, point):
        if link == "pelvis":
            return point
        turn, shift = by_child[link].transform.rotation, by_child[link].transform.translation
        turned = quat_to_matrix(np.array([turn.w, turn.x, turn.y, turn.z])) @ point
        return in_pelvis(
            by_child[link].header.frame_id, turned + np.array([shift.x, shift.y, shift.z])
        )

    point, (positions, rotations) = np.array([0.1, 0.2, 0.3]), robot.link_poses(qpos[None])
    placed = [in_pelvis(link, point) for link in LINKS]
    assert np.allclose(placed, positions[0] + rotations[0] @ point)
    urdf = ElementTree.fromstring(description.urdf)
    assert {link.get("name") for link in urdf.findall("link")} == {"pelvis", *by_child}
    files = [unquote(urlparse(mesh.get("filename")).path) for mesh in urdf.iter("mesh")]
    assert files and all(Path(file).is_file() for file in files)


def test_a_report_that_cannot_be_drawn_is_passed_over(robot):
    callbacks = {}
    node = SimpleNamespace(
        create_subscription=lambda _, topic, callback, __: callbacks.update({topic: callback})
    )
    view = View(node, robot)

    def held(qpos, **more):
        trajectory = msg.Trajectory(qpos=qpos, velocities=[0.0] * 29, contacts=[True] * 2)
        return msg.Held(trajectory=trajectory, **more)

    stand = robot.stand().tolist()
    callbacks["held"](held(stand))
    for bad in (
        msg.Held(),
        held(stand[:-1]),
        held([math.nan] * len(stand)),
        held(stand, now=math.nan),
        held(stand, fence=[1.0] * 3),
    ):
        callbacks["held"](bad)
        assert view.body() == pytest.approx(stand, abs=1e-3)
        assert len(view.fence()) == 0
