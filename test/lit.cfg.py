"""The lit configuration of every suite. It tests the tools in build/bin."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

root = Path(__file__).resolve().parent.parent
packaged = Path("/usr/lib/llvm-22/bin")
cache = Path(
    subprocess.check_output([root / "scripts" / "cache-folder"], text=True).rstrip("\n")
)

config.name = "xwave"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".mir", ".s", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(root / "test")
config.test_exec_root = str(root / "build" / "test")

# --param tools=FOLDER puts another build's llc and opt first.
tools = [lit_config.params["tools"]] if "tools" in lit_config.params else []
tools += [root / "build" / "bin", packaged, cache / "tools" / "bin"]
config.environment["PATH"] = os.pathsep.join([*map(str, tools), os.environ["PATH"]])
config.environment["PYTHONPATH"] = str(root / "tools")
config.environment["XWAVE_CACHE"] = str(cache)
config.environment["OCL_ICD_VENDORS"] = str(cache / "tools/etc/OpenCL/vendors")
config.environment["VK_DRIVER_FILES"] = str(
    cache / "tools/share/vulkan/icd.d/lvp_icd.x86_64.json"
)

config.substitutions.append(("%python", shlex.quote(sys.executable)))
config.substitutions.append(("%stock-llc", str(packaged / "llc")))
config.substitutions.append(("%stock-opt", str(packaged / "opt")))
config.substitutions.append(("%cache", str(cache)))
config.substitutions.append(("%root", shlex.quote(str(root))))

llc = shutil.which("llc", path=config.environment["PATH"])
registered = subprocess.check_output([llc, "--version"], text=True)
for target, name in ("amdgpu", "amdgcn"), ("nvptx",) * 2, ("spirv",) * 2, ("x86",) * 2:
    if f" {name} " in registered:
        config.available_features.add(f"{target}-registered-target")
# scripts/setup-tools leaves this file once it has installed them all.
if (cache / "tools" / "tools.yml").exists():
    config.available_features.update(["conda-tools", "spirv-tools"])
