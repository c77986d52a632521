"""usage: every_patch.py CHECKOUT STOCK_LLC SCRATCH"""

import json
import re
import shutil
import subprocess
import sys
from email import message_from_string
from pathlib import Path

root, stock, scratch = map(Path, sys.argv[1:])

texts = [patch.read_text() for patch in sorted(root.glob("llvm-patches/**/*.patch"))]
named = re.findall(r"^Adds: ([^*\n]+)$", "".join(texts), re.MULTILINE)

tests: dict[str, list[Path]] = {}
taken: set[Path] = set()
for text in texts:
    subject = " ".join(message_from_string(text)["Subject"].split())
    patterns = re.findall(r"^Adds: test/(.+)$", text, re.MULTILINE)
    found = {path for pattern in patterns for path in (root / "test").glob(pattern)}
    # A test that another patch names in full is that one's.
    found -= {root / name for name in named if f"Adds: {name}\n" not in text}
    # The build fails without a patch that only adds sources for later ones. And
    # stock has no assertions to fail.
    only_sources = not found and "\nAdds: Target/" in text
    if not (subject.endswith("NFC") or only_sources or "which asserts" in text):
        tests[subject] = sorted(
            path.relative_to(root / "test") for path in found - taken
        )
    taken |= found

# A copy has its own temporary files, so it can run beside the same tests of ours.
shutil.rmtree(scratch, ignore_errors=True)
shutil.copytree(root / "test", scratch / "test")
(scratch / "scripts").symlink_to(root / "scripts")
paths = [scratch / "test" / path for own in tests.values() for path in own]
report = scratch / "report.json"
command = ["lit-22", "--quiet", "--ignore-fail", f"--param=tools={stock.parent}"]
subprocess.run(
    [*command, f"--output={report}", *paths], check=True, capture_output=True
)

results = json.loads(report.read_text())["tests"]
failed = {
    Path(each["name"].split(" :: ")[1]) for each in results if each["code"] == "FAIL"
}
untested = [subject for subject, own in tests.items() if not failed.intersection(own)]
sys.exit("\n".join(f"no test fails without {subject}" for subject in untested) or 0)
