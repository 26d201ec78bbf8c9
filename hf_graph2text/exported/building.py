"""Write ONNX networks operator by operator, with their weights in one file that they share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from onnx import external_data_helper, helper, numpy_helper

WEIGHTS = "weights.bin"
_OPSET, _IR_VERSION, MICROSOFT = 23, 11, "com.microsoft"
# A tensor that starts on such a boundary is mapped into memory, and not read.
_ALIGNMENT, _LARGEST_INLINE = 65536, 65536
# Without VNNI, two products of bytes are summed in 16 bits, which weights of the full range would overflow.
_LARGEST_WEIGHT = 63
# The step and the zero of a byte that holds a number from -1 to 1.
_BYTE = (1 / 127, np.uint8(128))

#: The name of a tensor in a network.
Value = str


def array(tensor: Any) -> np.ndarray:
    return tensor.detach().float().cpu().numpy()


class Weights:
    def __init__(self, file: BinaryIO, quantised: bool) -> None:
        self.file, self.quantised = file, quantised
        self._stored: dict[tuple, tuple[np.ndarray, int]] = {}

    def tensor(self, name: str, values: np.ndarray) -> onnx.TensorProto:
        tensor = numpy_helper.from_array(values, name)
        if values.nbytes > _LARGEST_INLINE:
            # An embedding table serves several networks. Keeping the array keeps its address its own.
            key = (values.ctypes.data, values.shape, values.strides)
            if key not in self._stored:
                self._stored[key] = (values, self.file.seek(-self.file.tell() % _ALIGNMENT, 1))
                self.file.write(tensor.raw_data)
            external_data_helper.set_external_data(tensor, WEIGHTS, self._stored[key][1], values.nbytes)
            tensor.ClearField("raw_data")
        return tensor


class Network:
    """`network("Add", x, 1.0)` adds an operator and gives its result. Anything but a `Value` becomes a constant."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._bytes: dict[Value, tuple[Value, Value]] = {}

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> Value:
        return self.several(operator, 1, *inputs, **attributes)[0]

    def several(self, operator: str, count: int, *inputs: Any, **attributes: Any) -> list[Value]:
        outputs = [f"{operator}_{len(self._nodes)}_{number}" for number in range(count)]
        self._nodes.append(helper.make_node(operator, list(map(self._value, inputs)), outputs, **attributes))
        return outputs

    def input(self, name: str, dtype: type, *shape: int | str) -> Value:
        self._inputs.append(
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape)
        )
        return name

    def linear(self, states: Value, layer: Any, scale: float = 1.0) -> Value:
        bias = None if layer.bias is None else array(layer.bias) * scale
        return self.product(states, array(layer.weight) if scale == 1 else array(layer.weight) * scale, bias)

    def product(
        self, states: Value, weight: np.ndarray, bias: np.ndarray | None = None, is_exact: bool = False
    ) -> Value:
        """Of [..., inputs] and [outputs, inputs]. Each row is quantised by itself, so no text depends on its batch."""
        if is_exact or not self._weights.quantised:
            result = self("MatMul", states, weight.T)
        else:
            if states not in self._bytes:
                # A row of zeros gets arbitrary bytes, and is multiplied by its zero in the end.
                largest = self("ReduceMax", self("Abs", states), [-1])
                self._bytes[states] = self("QuantizeLinear", self("Div", states, largest), *_BYTE), largest
            rounded, largest = self._bytes[states]
            steps = np.abs(weight).max(axis=1) / _LARGEST_WEIGHT + 1e-20
            matrix = np.rint(weight / steps[:, None]).astype(np.int8).T
            whole = self("MatMulIntegerToFloat", rounded, matrix, _BYTE[0], steps, _BYTE[1], domain=MICROSOFT)
            result = self("Mul", whole, largest)
        return result if bias is None else self("Add", result, bias)

    def save(self, file: Path, outputs: Mapping[str, Value], integers: tuple[str, ...] = ()) -> None:
        self._nodes += [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        types = {name: onnx.TensorProto.INT64 if name in integers else onnx.TensorProto.FLOAT for name in outputs}
        results = [helper.make_tensor_value_info(name, types[name], None) for name in outputs]
        graph = helper.make_graph(self._nodes, file.stem, self._inputs, results, self._constants)
        sets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(MICROSOFT, 1)]
        file.write_bytes(helper.make_model(graph, opset_imports=sets, ir_version=_IR_VERSION).SerializeToString())

    def _value(self, given: Any) -> Value:
        if isinstance(given, str):
            return given
        values = np.asarray(given)
        values = values.astype(np.float32, copy=False) if values.dtype.kind == "f" else values
        self._constants.append(self._weights.tensor(name := f"constant_{len(self._constants)}", values))
        return name
