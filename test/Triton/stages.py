# RUN: %triton-python %s
"""What Triton's stages make of a kernel with our tools in them."""

import inspect
import os
import re
import subprocess
import unittest
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import triton
import triton.language as tl
from triton.compiler import ASTSource
from triton.language.extra import libdevice
from xwave_triton import XWaveError

from wavetest.triton import checking, kernels
from wavetest.triton.cases import CASES, gpu
from wavetest.triton.compilers import using
from wavetest.triton.simulation import Simulator

CASE = {case.name: case for case in CASES}


def setUpModule():
    global scratch
    scratch = Path(unittest.enterModuleContext(TemporaryDirectory()))
    triton.knobs.cache.dir = str(scratch)
    triton.knobs.nvidia.ptxas_blackwell = "ptxas"


@triton.jit(noinline=True)
def add_up(x):
    tl.atomic_add(x, tl.sum(tl.load(x + tl.arange(0, 64))))


@triton.jit
def calls(x):
    values = tl.load(x + tl.arange(0, 64))
    tl.device_assert(values > 0)
    tl.device_print("tangent", libdevice.tan(values))
    add_up(x)


@triton.jit
def multiply_add(x):
    at = x + tl.program_id(1) + tl.arange(0, 64)
    tl.store(at, tl.load(at) * tl.load(at + 64) + 3)


def compile_(function, chip, compiler="xwave", **options):
    with using(compiler):
        return triton.compile(ASTSource(function, {"x": "*fp32"}), gpu(chip), options)


def tool(kernel, *command):
    binary = scratch / "binary"
    binary.write_bytes(kernel.kernel)
    return subprocess.check_output([*command, binary], text=True)


class Stages(unittest.TestCase):
    def test_the_launch_size_is_exact(self):
        for chip, fact in (
            ("gfx942", '"amdgpu-flat-work-group-size"="512,512"'),
            ("gfx942", '"uniform-work-group-size"="true"'),
            ("gfx942", '"xwave-whole-rows"'),
            ("gfx1100", '"amdgpu-flat-work-group-size"="256,256"'),
            ("sm_90", '"nvvm.reqntid"="256"'),
        ):
            self.assertIn(fact, compile_(multiply_add, chip, num_warps=8).asm["llir"])

    def test_lines_reach_the_binary(self):
        lines, first = inspect.getsourcelines(kernels.softmax.fn)
        wanted = {first + n for n, line in enumerate(lines) if "tl." in line}
        self.assertEqual(len(wanted), 3)
        for chip, command, pattern in (
            ("gfx942", ("llvm-objdump", "-dl"), r"kernels\.py:(\d+)"),
            ("sm_90", ("nvdisasm", "-g"), r'kernels\.py", line (\d+)'),
        ):
            listing = tool(CASE["softmax"].compile(chip, "xwave"), *command)
            self.assertLessEqual(wanted, set(map(int, re.findall(pattern, listing))))

    def test_no_struct_stays_in_a_loop(self):
        """With the phi of a struct, a matrix product spills more registers."""
        ir = CASE["attention"].compile("sm_90", "xwave").asm["llir"]
        self.assertIn("phi float", ir)
        self.assertNotIn("phi {", ir)

    def test_ptxas_may_optimize(self):
        self.assertIn("\n.target sm_90a\n", compile_(multiply_add, "sm_90").asm["ptx"])

    def test_fusion_follows_the_option(self):
        for chip, stage in ("gfx942", "amdgcn"), ("sm_90", "ptx"):
            for fuses in True, False:
                code = compile_(multiply_add, chip, enable_fp_fusion=fuses).asm[stage]
                self.assertEqual(bool(re.search(r"\t(v_)?fma", code)), fuses, chip)

    def test_only_the_calls_that_triton_keeps_stay(self):
        for chip, stage, pattern in (
            ("gfx942", "amdgcn", r"\.type\s+(\S+),@function"),
            ("sm_90", "ptx", r"\.func (?:\(.*\) )?([\w$]+)"),
        ):
            ours, own = (
                set(
                    re.findall(
                        pattern, compile_(calls, chip, each, debug=True).asm[stage]
                    )
                )
                for each in ("xwave", "triton")
            )
            self.assertTrue(any("add_up" in name for name in ours))
            # Triton marks printf's parts noinline, but only after its own -O3.
            self.assertEqual(
                {name for name in ours ^ own if "printf" not in name}, set()
            )

    def test_gfx12_masks_the_id_along_y(self):
        code = compile_(multiply_add, "gfx1200").asm["amdgcn"]
        self.assertRegex(code, r"s_and_b32 s\d+, ttmp7, 0xffff")

    def test_other_chips(self):
        for chip in "gfx90a", "gfx950", "gfx1200":
            launch = Simulator(scratch).launch
            self.assertEqual(checking.check(CASE["softmax"], chip, launch, 4), [], chip)
        for chip in "sm_75", "sm_80", "sm_100", "sm_103", "sm_120":
            self.assertIn(chip, CASE["softmax"].compile(chip, "xwave").asm["ptx"])

    def test_the_check_sees_a_wrong_kernel(self):
        simulator = Simulator(scratch)
        maximum = replace(CASE["sum"], kernel="max_rows").compile("gfx942", "xwave")

        def launch(kernel, *arguments):
            is_ours = hasattr(kernel.metadata, "xwave")
            return simulator.launch(maximum if is_ours else kernel, *arguments)

        faults = "\n".join(checking.check(CASE["sum"], "gfx942", launch, 4))
        self.assertIn("differ from the bits of triton", faults)
        self.assertIn("differ from NumPy", faults)

    def test_ir_of_a_later_llvm(self):
        ir = scratch / "later.llir"
        ir.write_text("define ptx_kernel void @later() unheard_of { ret void }")
        versions = r"xwave 0\.1\.0 \(LLVM 22\.1\.8\) could not .* Triton 3\.6\.0"
        with self.assertRaisesRegex(XWaveError, f"(?s){versions}.*unheard_of"):
            compile_(multiply_add, "sm_90", ir_override=str(ir))

    def test_assembly_that_triton_cannot_read(self):
        with self.assertRaisesRegex(
            XWaveError, r"Triton 3\.6\.0 could not .* xwave 0\.1"
        ):
            compile_(multiply_add, "gfx1250")

    def test_settings_that_would_be_ignored(self):
        for name in (
            "AMDGCN_SCALARIZE_PACKED_FOPS",
            "DISABLE_LLVM_OPT",
            "LLVM_PASS_PLUGIN_PATH",
            "TRITON_ENABLE_ASAN",
        ):
            with (
                patch.dict(os.environ, {name: "1", "TRITON_ALWAYS_COMPILE": "1"}),
                self.assertRaisesRegex(XWaveError, f"cannot honour {name}"),
            ):
                compile_(multiply_add, "gfx942")


unittest.main()
