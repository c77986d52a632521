"""Times kernels that take about as long as their launch does."""

import ctypes
from collections.abc import Sequence
from ctypes import byref, c_float, c_uint32, c_uint64, c_void_p

from .driver import Device


class GraphDevice(Device):
    def __init__(self) -> None:
        super().__init__()
        self._stream = c_void_p()
        self._call("cuStreamCreate", byref(self._stream), 0)

    def record(
        self,
        kernel: c_void_p,
        blocks: int,
        threads: int,
        arguments: Sequence[c_uint32 | c_uint64],
        launches: int,
    ) -> c_void_p:
        """Returns a graph that launches the kernel many times in a row."""
        pointers = (c_void_p * len(arguments))(*map(ctypes.addressof, arguments))
        shape = (blocks, 1, 1, threads, 1, 1)
        graph, ready = c_void_p(), c_void_p()
        self._call("cuStreamBeginCapture_v2", self._stream, 0)
        for _ in range(launches):
            self._call(
                "cuLaunchKernel", kernel, *shape, 0, self._stream, pointers, None
            )
        self._call("cuStreamEndCapture", self._stream, byref(graph))
        self._call("cuGraphInstantiateWithFlags", byref(ready), graph, c_uint64(0))
        return ready

    def replay(self, graph: c_void_p) -> float:
        """Returns the seconds that it took."""
        milliseconds = c_float()
        self._call("cuEventRecord", self._start, self._stream)
        self._call("cuGraphLaunch", graph, self._stream)
        self._call("cuEventRecord", self._stop, self._stream)
        self._call("cuEventSynchronize", self._stop)
        self._call("cuEventElapsedTime", byref(milliseconds), self._start, self._stop)
        return milliseconds.value / 1000
