"""Whether the model, its back end and the validator's tracker work here."""

from __future__ import annotations

import importlib.util
from collections.abc import Iterator

import onnxruntime

from motion_gen.bridge.sonic import policy
from motion_gen.core.errors import MotionGenError
from motion_gen.core.intent import Intent, Velocity
from motion_gen.core.joints import FPS
from motion_gen.generate.ardy.choice import has_nvidia_gpu
from motion_gen.generate.ardy.onnx_backend import has_cuda
from motion_gen.node.planner.settings import PlannerNodeSettings
from motion_gen.stream.cycle_time import CycleTime
from motion_gen.stream.offline import Studio

from . import Finding

_SLOW = "slower than real time"


def findings(settings: PlannerNodeSettings, profile: str) -> Iterator[Finding]:
    providers = (
        name.removesuffix("ExecutionProvider") for name in onnxruntime.get_available_providers()
    )
    yield Finding(f"ONNX Runtime {onnxruntime.__version__} offers {', '.join(providers)}")
    if has_nvidia_gpu() and not _can_use_gpu():
        idle = "an NVIDIA GPU is here but sits idle: NVIDIA's models would run on the CPU"
        yield Finding(idle, "make gpu, or pip install '.[gpu]' in place of any CPU torch", False)
    fix = "check the model's name or folder; make setup fetches what the built-in one needs"
    try:
        tracked = settings.model_copy(update={"tracker": settings.validating_tracker, "seed": 0})
        studio = Studio(tracked, profile)
        studio.catalog.time_model()
        described = studio.catalog.description
        faster = (
            "use a GPU, ardy.precision int8 or fewer ardy.steps; until then it cannot be steered"
        )
        yield Finding(f"the model is {described}", faster if _SLOW in described else "", False)

        fix = "set tracker to a folder or file that is here; builtin is the shipped one"
        yield Finding(f"plans are validated with {studio.pipeline.validator.tracker.name}")
        cycle_time = CycleTime.measure(studio.pipeline)
        look_ahead = (
            policy.look_ahead(settings.sonic.policy) if settings.controller == "sonic" else 0
        )
        if concern := cycle_time.concern(look_ahead):
            yield Finding(concern, "until then the robot cannot be armed")
        else:
            yield Finding(
                f"a plan takes {1e3 * cycle_time.frames(look_ahead) / FPS:.0f} ms to validate"
            )

        fix = "loosen limits.*, or try --model gait to tell the model from the tracker"
        made = studio.generate(Intent(route=Velocity(0.3), seconds=1.0)).steps[0]
        yield Finding(f"a short walk passes, tracked to {made.joint_error:.2f} rad")
    except MotionGenError as error:
        yield Finding(str(error), fix)


def _can_use_gpu() -> bool:
    if has_cuda() or not importlib.util.find_spec("torch"):
        return has_cuda()
    import torch

    return torch.cuda.is_available()
