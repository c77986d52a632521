# shellcheck shell=bash
# What the scripts share: their folders, and how a step runs and fails.
set -euo pipefail

root=$(realpath -- "$(dirname -- "${BASH_SOURCE[0]}")/..")
cache=$("$root/scripts/cache-folder")
logs=$root/build/logs
mkdir -p "$cache" "$logs"

fail() {
  echo "error: $*" >&2
  exit 1
}

# step NAME DESCRIPTION COMMAND...
# Keep the command's output in a log, and show only the lines that count steps.
step() {
  local log=$logs/$1.log description=$2 status
  shift 2
  echo "== $description"
  # Under `if` or `||`, a function would carry on past a failed command.
  set +e
  (
    set -e
    "$@"
  ) 2>&1 | tee "$log" | sed -un '/^\[[0-9]*\/[0-9]*\]/p'
  status=${PIPESTATUS[0]}
  set -e
  if ((status)); then
    grep -m 10 -A 4 -E '(error|Error|ERROR|^E|failed)[: ]' "$log" >&2 || tail "$log" >&2
    fail "$description failed. The whole output is in $log"
  fi
}
