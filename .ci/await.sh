# shellcheck shell=bash

# Waits up to a minute for a command to succeed, and otherwise ends the script.
await() {
  local deadline=$((SECONDS + 60))
  until "$@" >/dev/null 2>&1; do
    if [ "$SECONDS" -gt "$deadline" ]; then
      echo "$0: gave up waiting for: $*" >&2
      exit 1
    fi
    sleep 0.2
  done
}
