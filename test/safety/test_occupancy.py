"""How far points are from what is on an occupancy grid."""

import numpy as np
import pytest
from pytest import approx

from motion_gen.core.errors import InputError
from motion_gen.core.planar import ORIGIN, Pose2
from motion_gen.safety.occupancy import DistanceField, OccupancyMap, is_occupied, is_unknown

TURNED = Pose2(3.0, -7.0, 2.2)


def room(value=100, cell_m=0.05, origin=ORIGIN):
    """6 m along x and 4 m along y. From x = 3 on, the cells have `value`."""
    cells = np.zeros((round(4 / cell_m), round(6 / cell_m)), np.int8)
    cells[:, round(3 / cell_m) :] = value
    return OccupancyMap(cells, cell_m, origin)


def clearances(occupancy, *points):
    """From obstacles, and from unknown floor."""
    return [each.clearance(np.array(points, float)).tolist() for each in occupancy.boundaries()]


def test_a_cell_is_occupied_from_fifty_percent_and_unknown_below_zero():
    cells = np.array([-128, -1, 0, 49, 50, 100], np.int8)
    assert is_occupied(cells).tolist() == [False] * 4 + [True] * 2
    assert is_unknown(cells).tolist() == [True] * 2 + [False] * 4


def test_obstacles_and_unknown_floor_are_two_boundaries():
    named = [(each.name, each.margin_m, each.is_solid) for each in room().boundaries()]
    assert named == [("obstacle", 0.1, True), ("unknown floor", 0.1, False)]
    assert clearances(room(100), (2.7, 2)) == [approx([0.3]), [1]]
    assert clearances(room(-1), (2.7, 2)) == [[1], approx([0.3])]


@pytest.mark.parametrize("cell_m", [0.01, 0.025, 0.05, 0.1, 0.25, 1.0])
def test_clearance_is_to_a_walls_face_and_negative_inside_it(cell_m):
    occupancy = room(cell_m=cell_m).moved(TURNED)
    for x in (2.07, 2.61, 2.99, 3.0, 3.02, 3.4, 3.93):
        point = TURNED.move_points(np.array([x, 2.0]))
        assert clearances(occupancy, point)[0] == approx([3 - x])


def test_it_sees_an_obstacle_from_a_metre_and_the_way_back_to_known_floor_from_six():
    assert clearances(room(), (1.5, 2), (3.5, 2))[0] == approx([1, -0.5])
    assert clearances(room(), (1.5, 2))[0] == [1]
    for x in (-0.9, -0.99, -1.1, -5.9, -6.5):
        assert clearances(room(), (x, 2), (0, 2))[1] == approx([max(x, -6), 0])


def test_the_way_back_is_the_nearest_whatever_else_is_asked_about():
    occupancy = room(0)
    occupancy.cells[:, 10:110] = -1  # from x = 0.5 to 5.5
    assert clearances(occupancy, (2, 2), (5.75, 2))[1] == approx([-1.5, 0.25], abs=0.03)


@pytest.mark.parametrize(("x", "metres"), [(1.0, 0.5), (5.0, -0.5)])
def test_where_no_edge_is_in_sight_all_is_as_far_as_was_looked(x, metres):
    assert (room().distances(np.array([x, 2]), is_occupied, 0.5).metres == metres).all()


def test_between_cells_the_distance_is_interpolated_and_never_overshoots():
    field = DistanceField(np.array([[0.0], [1], [1], [0]]), 0.5, Pose2(1, 0))
    assert field.at(np.array([[1.1, 0], [1.75, 0], [9, 9]])) == approx([0.2, 1, 0])


def test_all_that_is_off_the_map_is_unknown():
    near_edges = [(0.2, 2), (5.7, 2), (3, 0.4), (3, 3.5), (-0.25, 2), (3, 4.6)]
    for point, expected in zip(near_edges, [0.2, 0.3, 0.4, 0.5, -0.25, -0.6], strict=True):
        assert clearances(room(0), point) == [[1], approx([expected])]
    for point in [(-9, 2), (15, 2), (3, -9), (3, 15), (99, 99)]:
        assert clearances(room(), point) == [[1], [-6]]


def test_a_map_is_moved_with_its_own_origin():
    assert room(origin=Pose2(1, 0, 0.5)).moved(Pose2(0, 2, np.pi / 2)).origin == approx(
        (0, 3, 0.5 + np.pi / 2)
    )


@pytest.mark.parametrize("cell_m", [0.01, 0.03, 0.05, 0.08, 0.1, 0.15, 0.4])
def test_clearance_agrees_with_brute_force_on_turned_maps(cell_m):
    rng = np.random.default_rng(round(100 * cell_m))
    cells = np.zeros((round(3 / cell_m), round(4 / cell_m)), np.int8)
    rows, columns = rng.integers(cells.shape, size=(6, 2)).T
    cells[rows, columns] = 100
    origin, points = Pose2(*rng.uniform(-3, 3, 3)), rng.uniform(-0.5, 4, (4, 100, 2))
    centres = (np.c_[columns, rows] + 0.5) * cell_m
    gaps = np.maximum(np.abs(points[..., None, :] - centres) - cell_m / 2, 0)
    true = np.linalg.norm(gaps, axis=-1).min(axis=-1).clip(max=1)
    found = OccupancyMap(cells, cell_m, origin).clearance(origin.move_points(points), is_occupied)
    error = found.clip(min=0) - true
    assert error.max() < 0.04  # a corner may seem further off than it is, by less than the margin
    assert error.min() > -0.06  # small cells grow by being pooled


@pytest.mark.parametrize(
    ("cell_m", "worked_in_m"),
    [(0.01, 0.05), (0.0167, 0.0334), (0.025001, 0.050002), (0.1, 0.1), (0.10001, 0.10001),
     (0.101, 0.0505), (0.2, 0.1), (1.0, 0.1)],
)  # fmt: skip
def test_the_work_depends_on_the_box_that_is_asked_about_and_not_on_the_map(cell_m, worked_in_m):
    field = room(cell_m=cell_m).distances(np.array([[1.0, 2.0], [3.0, 2.0]]), is_occupied, 1.0)
    assert field.cell_m == approx(worked_in_m)
    assert np.array(field.metres.shape) * field.cell_m == approx([4, 2], abs=0.21)


def test_a_map_has_a_bounded_size():
    def grid(size, cell_m=0.05):
        return OccupancyMap(np.broadcast_to(np.int8(0), (1, size)), cell_m)

    for size, cell_m in [(1, 0.001), (25_000_000, 10.0)]:
        assert grid(size, cell_m).cells.size == size
    for bad in [(0,), (25_000_001,), (1, 0.00099), (1, 10.01), (1, np.nan)]:
        with pytest.raises(InputError, match="1 to 25000000 cells of 1 mm to 10 m"):
            grid(*bad)
