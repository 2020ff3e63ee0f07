"""The report of `check`, for people."""

from __future__ import annotations

from motion_gen.core.errors import quoted

from .batch import printable
from .check_report import Report


def as_line(report: Report) -> str:
    """One file of a folder."""
    if "error" in report:
        return printable(f"unusable  {report['file']}")
    reasons = "".join(f": {violation['message']}" for violation in report["violations"][:1])
    return printable(f"{'passed' if report['passed'] else 'refused':8}  {report['file']}{reasons}")


def as_text(report: Report) -> str:
    lines = [f"{printable(report['file'])}: {report['seconds']:.1f} s at {report['fps']:g} fps"]
    if prompt := report["meta"].get("prompt"):
        lines.append(quoted(str(prompt), 200))
    lines.append("")
    for section, rows in _sections(report).items():
        for row, (name, value) in enumerate(rows.items()):
            lines.append(f"{'' if row else section:10}{name:26}{value}")
    lines += ["", *(printable(f"note: {note}") for note in report["notes"])]
    verdicts = [f"refused: {violation['message']}" for violation in report["violations"]]
    return "\n".join([*lines, *(verdicts or ["passed"])])


def _sections(report: Report) -> dict[str, dict[str, str]]:
    limits, contacts, seams, physics = map(
        report.__getitem__, ("limits", "contacts", "seams", "physics")
    )
    planted = ", ".join(f"{side} {share:.0%}" for side, share in contacts["planted_share"].items())
    end = "{from_stand_rad:.2f} rad from standing, at {joint_speed_rad_s:.1f} rad/s"
    loop = "the ends differ by {joint_rad:.3f} rad, {joint_rad_s:.1f} rad/s and {height_m:.3f} m"
    if seams["loop"]["is_closed"]:
        loop = f"closed: {loop}"
    return {
        "Limits": {
            "profile": limits["profile"],
            "beyond a joint's range": _where("{:.3f} rad", limits["position_excess_rad"]),
            "joint speed": _where("{:.0%} of the limit", limits["speed_share"]),
            "joint acceleration": _where("{:.0%} of the limit", limits["acceleration_share"]),
        },
        "Contacts": {
            "feet planted": f"{planted}; {contacts['steps']} steps",
            "in the air": f"{contacts['airborne_share']:.0%} of the time",
            "below the floor": f"{100 * contacts['floor_depth_m']:.1f} cm",
            "inside itself": f"{100 * contacts['self_overlap_m']:.1f} cm",
        },
        "Skate": {"supporting foot": f"{report['skate']['mean_m_s']:.3f} m/s"},
        "Balance": {
            "weight outside the feet": f"{100 * report['balance']['outside_feet_m']:.1f} cm"
        },
        "Seams": {
            "start": end.format_map(seams["start"]),
            "end": end.format_map(seams["end"]),
            "as a loop": loop.format_map(seams["loop"]),
            "largest jump": _where("{:.3f} rad", seams["jump_rad"]),
        },
        "Physics": {
            "tracker": f"{physics['tracker']}: {'fell' if physics['fell'] else 'stayed up'}",
            "mean joint error": f"{physics['joint_error_rad']:.3f} rad",
            "drift at the end": f"{physics['drift_m']:.2f} m",
            "sustained torque": f"{physics['peak_load_share']:.0%} of a motor's peak",
        },
    }


def _where(pattern: str, worst: Report) -> str:
    place = f" ({worst['joint']} at {worst['time_s']:.2f} s)" if worst["value"] > 1e-6 else ""
    return pattern.format(worst["value"]) + place
