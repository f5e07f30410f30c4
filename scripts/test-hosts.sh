#!/usr/bin/env bash
# Installs the hosts of test/hosts/package.json outside the workspace, and runs their tests with no network but loopback.
set -euo pipefail
cd "$(dirname "$0")/.."

export MOOT_TEST_HOSTS="${MOOT_TEST_HOSTS:-${XDG_CACHE_HOME:-$HOME/.cache}/mootbook-test-hosts}"
node="${MOOT_TEST_NODE:-$(command -v node)}"
# Only root may make a network namespace without a user namespace around it.
isolate=(unshare --net)
[ "$(id -u)" = 0 ] || isolate+=(--map-root-user)
PATH="$PATH:/usr/sbin"

if ! "$node" -e 'const [a, b] = process.versions.node.split("."); process.exit(a * 1000 + +b >= 22019 ? 0 : 1)'; then
  export MOOT_TEST_HOSTS_SKIP='set MOOT_TEST_NODE to a Node of 22.19 or later'
elif ! "${isolate[@]}" ip link set lo up 2>/dev/null; then
  export MOOT_TEST_HOSTS_SKIP='no network namespace can be made with unshare and ip'
elif ! command -v tmux >/dev/null; then
  export MOOT_TEST_HOSTS_SKIP='tmux is not installed'
fi
[ -z "${MOOT_TEST_HOSTS_SKIP:-}" ] || exec vitest run --project hosts "$@"

if ! cmp -s test/hosts/package.json "$MOOT_TEST_HOSTS/installed.json"; then
  mkdir -p "$MOOT_TEST_HOSTS"
  cp test/hosts/package.json "$MOOT_TEST_HOSTS/package.json"
  # `npm run` passes on this repository's .npmrc, with which npm would write only a lockfile.
  (cd "$MOOT_TEST_HOSTS" && PATH="$(dirname "$node"):$PATH" npm install --prefix . --no-package-lock-only --no-audit --no-fund >&2)
  cp test/hosts/package.json "$MOOT_TEST_HOSTS/installed.json"
fi
TMPDIR="$(mktemp -d)"
export TMPDIR
trap 'rm -rf "$TMPDIR" || true' EXIT
"${isolate[@]}" sh -c 'ip link set lo up && exec vitest run --project hosts "$@"' sh "$@"
