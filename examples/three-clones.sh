#!/usr/bin/env bash
# Three authors with three keys argue in three clones, sync in a chosen order, and end with one tree.
# Run `npm run build` first. Usage: examples/three-clones.sh [the three names, in the order that they sync]
set -euo pipefail

cli="$(cd "$(dirname "$0")/.." && pwd)/packages/adapter-cli/dist/moot.cjs"
order="${*:-Ada Ben Cleo}"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
cd "$work"

# Each author has a clone, and a config folder for their key. Nothing of yours is touched.
as() {
  local name="$1"
  shift
  XDG_CONFIG_HOME="$work/home/$name" XDG_CACHE_HOME="$work/cache" node "$cli" -C "$name" --author "$name" "$@" 2>"$work/log" ||
    { cat "$work/log" >&2; return 1; }
}

git init --quiet --bare origin.git
git clone --quiet origin.git Ada 2>/dev/null
as Ada init --store claims >/dev/null
echo 'Load test of foo/v2: 10,000 requests and no errors.' >Ada/report.txt
echo 'foo/v2 drops writes on failover. Commit abc123 mends it.' >Ada/finding.txt
git -C Ada add .
git -C Ada -c user.name=Ada -c user.email=ada@example.com -c commit.gpgsign=false commit --quiet -m 'Keep signed claims'
git -C Ada push --quiet origin HEAD
for name in Ben Cleo; do git clone --quiet origin.git "$name"; done

claim="$(as Ada write deploy 'foo/v2 is safe to deploy' --claim foo/v2 is 'safe to deploy' --confidence 82 --evidence report.txt)"
for name in Ada Ben Cleo; do as "$name" sync origin >/dev/null; done

echo "Ben contests it:    $(as Ben contest "$claim" 'It drops writes on failover.' --evidence finding.txt)"
for name in Ben Cleo; do as "$name" sync origin >/dev/null; done
echo "Cleo supports it:   $(as Cleo support "$claim" 'It ran well in staging.')"

# Ben has not seen that support, and Ada has seen neither it nor the contest.
replacement="$(as Ben supersede "$claim" 'foo/v2 is unsafe before commit abc123' \
  --claim foo/v2 is 'unsafe before commit abc123' --confidence 95 --evidence finding.txt)"
echo "Ben supersedes it:  $replacement"

# Twice round, so that the first to sync also hears from the last.
for name in $order $order; do as "$name" sync origin >/dev/null; done

for name in Ada Ben Cleo; do
  { as "$name" show "$claim" && echo && as "$name" graph --all && echo && as "$name" verify; } >"$name.txt"
done
echo
cat Ada.txt
cmp Ada.txt Ben.txt
cmp Ada.txt Cleo.txt
echo 'All three clones show the same.'
