# Runs a list of checks to its end, even after one has failed.

failures=()

# step NAME COMMAND...
step() {
  local name=$1 start=$SECONDS
  shift
  echo "=== $name"
  "$@" || failures+=("$name")
  echo "=== $name took $((SECONDS - start)) s"
}

report_steps() {
  if ((${#failures[@]})); then
    echo "failed: ${failures[*]}"
    exit 1
  fi
  echo "all checks passed"
}
