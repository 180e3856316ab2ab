"""Opening ONNX Runtime sessions that suit this machine."""

import os
from functools import cache
from pathlib import Path
from typing import Any

# The runtime reads this as it is imported, and would otherwise keep a device id and queue events.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

_CPU, _GPU = "CPUExecutionProvider", "CUDAExecutionProvider"


@cache
def has_gpu(probe: Path) -> bool:
    """Whether the runtime was built for a GPU, and can also start one."""
    import onnxruntime

    if _GPU not in onnxruntime.get_available_providers():
        return False
    # CUDA's libraries may have come from pip, which the loader does not search.
    onnxruntime.preload_dlls()
    return _GPU in _session(probe, gpu=True).get_providers()


def open_session(graph: Path, probe: Path, gpu: bool) -> Any:
    """A session that runs each batch on one thread, and that several threads may share."""
    return _session(graph, gpu, unsigned=_saturates(probe))


@cache
def _saturates(probe: Path) -> bool:
    """Without VNNI, x86 sums of signed byte products overflow; the probe's error shows it."""
    return bool(_session(probe, gpu=False).run(None, {})[0].any())


def _session(graph: Path, gpu: bool, unsigned: bool = False) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    # Unsigned weights never saturate, but are slower where signed ones are safe.
    options.add_session_config_entry("session.x64quantprecision", str(int(unsigned)))
    providers = [(_GPU, {"use_tf32": "0"}), _CPU] if gpu else [_CPU]
    # The fused operator is several times slower than its parts.
    return onnxruntime.InferenceSession(
        str(graph), options, providers, disabled_optimizers=["SkipLayerNormFusion"]
    )
