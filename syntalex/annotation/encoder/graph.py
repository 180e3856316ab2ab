"""Turning the weights of a BERT-like encoder into an ONNX graph.

The graph takes a batch of equally long rows of `pieces` with their `positions`. Attention does
not care about order, so the caller puts the pieces that matter most first, and `kept` says how
many of them each layer computes. The output is the mean of the pooled layers over the pieces
that the last layer kept.
"""

from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from syntalex.core.files import atomic_write

Weights = Callable[[str], NDArray[np.float32]]

_RUNTIME_DOMAIN = "com.microsoft"
_FUSED_OPERATORS = {"MatMulIntegerToFloat", "MultiHeadAttention"}
# Aligned tensors can be mapped into memory instead of read.
_ALIGNMENT = 65536
_LOWEST_GELU = 0.17
_GELU_ZERO = 12


def write_graph(
    path: Path, weights: Weights, config: dict[str, Any], layers: int, pooled: int, int8: bool
) -> None:
    """Write the graph to `path`, and its weights, one at a time, to a file beside it."""
    with path.with_suffix(".weights").open("wb") as store:
        graph = _Graph(store, weights, config, int8)
        states = graph.embeddings()
        outputs = []
        for number in range(layers):
            states = graph.layer(number, states)
            outputs.append(states)
        last = graph.kept(layers - 1)
        mean = graph.node("Mean", *(graph.first(last, states) for states in outputs[-pooled:]))
    inputs = [
        helper.make_tensor_value_info("pieces", TensorProto.INT64, ["batch", "length"]),
        helper.make_tensor_value_info("positions", TensorProto.INT64, ["batch", "length"]),
        helper.make_tensor_value_info("kept", TensorProto.INT64, [layers, 1]),
    ]
    _save(path, graph.nodes, graph.tensors, inputs, mean)


def write_probe(path: Path) -> None:
    """Write a graph that gives the error of this processor's largest product of bytes."""
    size = 64
    constants: dict[str, NDArray[Any]] = {
        "rows": np.full((size, size), 255, np.uint8),
        "matrix": np.full((size, size), 127, np.int8),
        "one": np.array(1, np.float32),
        "exact": np.array(255 * 127 * size, np.float32),
    }
    factors = ["rows", "matrix", "one", "one"]
    nodes = [
        helper.make_node("MatMulIntegerToFloat", factors, ["product"], domain=_RUNTIME_DOMAIN),
        helper.make_node("Sub", ["product", "exact"], ["error"]),
    ]
    tensors = [numpy_helper.from_array(value, name) for name, value in constants.items()]
    _save(path, nodes, tensors, [], "error")


def _save(
    path: Path,
    nodes: list[onnx.NodeProto],
    tensors: list[TensorProto],
    inputs: list[onnx.ValueInfoProto],
    output: str,
) -> None:
    outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
    model = helper.make_model(
        helper.make_graph(nodes, path.stem, inputs, outputs, tensors),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME_DOMAIN, 1)],
        ir_version=9,
    )
    with atomic_write(path, "wb") as file:
        file.write(model.SerializeToString())


class _Rows(NamedTuple):
    """The input of a matrix product: floats, or bytes with a scale for each piece."""

    values: str
    scales: str = ""
    zero: int = 0


class _Graph:
    def __init__(self, store: IO[bytes], weights: Weights, config: dict[str, Any], int8: bool):
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: list[TensorProto] = []
        self._store, self._weights, self._config, self._int8 = store, weights, config, int8
        self._epsilon = float(config.get("layer_norm_eps", 1e-12))

    def embeddings(self) -> str:
        words, places, segments = (
            self._weights(f"embeddings.{kind}_embeddings.weight")
            for kind in ("word", "position", "token_type")
        )
        return self._normalise(
            "embeddings",
            self.node("Gather", words, "pieces"),
            self.node("Gather", places, "positions"),
            segments[0],
        )

    def layer(self, number: int, states: str) -> str:
        name, kept = f"encoder.layer.{number}", self.kept(number)

        def matrix(part: str) -> NDArray[np.float32]:
            return self._weights(f"{name}.{part}.weight")

        def bias(part: str) -> NDArray[np.float32]:
            return self._weights(f"{name}.{part}.bias")

        rows = self._rows(states)
        asking = _Rows(
            self.first(kept, rows.values), rows.scales and self.first(kept, rows.scales), rows.zero
        )
        queries = self._product(asking, matrix("attention.self.query"))
        # The keys' bias cancels in the softmax, and the values' passes through it unchanged.
        attended = self.node(
            "MultiHeadAttention",
            self.node("Add", queries, bias("attention.self.query")),
            self._product(rows, matrix("attention.self.key")),
            self._product(rows, matrix("attention.self.value")),
            num_heads=self._config["num_attention_heads"],
        )
        mixer = matrix("attention.output.dense")
        states = self._normalise(
            f"{name}.attention.output",
            self._product(self._rows(attended), mixer),
            self.first(kept, states),
            bias("attention.output.dense") + (mixer * bias("attention.self.value")).sum(axis=1),
        )
        wide = self._product(self._rows(states), matrix("intermediate.dense"))
        wide = self.node(
            "Gelu",
            self.node("Add", wide, bias("intermediate.dense")),
            approximate="none" if self._config.get("hidden_act", "gelu") == "gelu" else "tanh",
        )
        narrow = self._product(self._rows(wide, after_gelu=True), matrix("output.dense"))
        return self._normalise(f"{name}.output", narrow, states, bias("output.dense"))

    def kept(self, layer: int) -> str:
        return self.node("Gather", "kept", np.int64(layer))

    def first(self, count: str, states: str) -> str:
        return self.node("Slice", states, np.array([0], np.int64), count, np.array([1], np.int64))

    def node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Add an operator over named values and arrays, and name its output."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{operator}{len(self.nodes)}"
        domain = _RUNTIME_DOMAIN if operator in _FUSED_OPERATORS else ""
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def _normalise(self, name: str, update: str, states: str, bias: NDArray[np.float32]) -> str:
        gain, shift = (self._weights(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        total = self.node("Add", self.node("Add", update, bias), states)
        return self.node("LayerNormalization", total, gain, shift, epsilon=self._epsilon)

    def _rows(self, states: str, after_gelu: bool = False) -> _Rows:
        """Round each piece on a scale of its own, so that its batch cannot affect it."""
        if not self._int8:
            return _Rows(states)
        zero = _GELU_ZERO if after_gelu else 128
        floor = _LOWEST_GELU / zero if after_gelu else 1e-12
        sizes = states if after_gelu else self.node("Abs", states)
        largest = self.node("ReduceMax", sizes, np.array([2], np.int64))
        scales = self.node("Mul", largest, np.float32(1 / (255 - zero)))
        scales = self.node("Max", scales, np.float32(floor))
        flat = self.node("Reshape", scales, np.array([-1], np.int64))
        zeros = self.node("Expand", np.uint8(zero), self.node("Shape", flat))
        matrix = self.node("Flatten", states, axis=2)
        rounded = self.node("QuantizeLinear", matrix, flat, zeros, axis=0)
        return _Rows(self.node("Reshape", rounded, self.node("Shape", states)), scales, zero)

    def _product(self, rows: _Rows, matrix: NDArray[np.float32]) -> str:
        if not self._int8:
            return self.node("MatMul", rows.values, matrix.T)
        steps = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / 127
        rounded = np.rint(matrix.T / steps).astype(np.int8)
        product = self.node(
            "MatMulIntegerToFloat",
            *(rows.values, rounded, np.float32(1), steps, np.uint8(rows.zero), np.int8(0)),
        )
        return self.node("Mul", product, rows.scales)

    def _constant(self, value: NDArray[Any]) -> str:
        name = f"constant{len(self.tensors)}"
        if value.ndim < 2:
            self.tensors.append(numpy_helper.from_array(np.asarray(value), name))
            return name
        self._store.write(bytes(-self._store.tell() % _ALIGNMENT))
        tensor = TensorProto(
            name=name,
            dims=value.shape,
            data_type=helper.np_dtype_to_tensor_dtype(value.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        tensor.external_data.add(key="location", value=Path(self._store.name).name)
        tensor.external_data.add(key="offset", value=str(self._store.tell()))
        tensor.external_data.add(key="length", value=str(value.nbytes))
        self._store.write(np.ascontiguousarray(value).data)
        self.tensors.append(tensor)
        return name
