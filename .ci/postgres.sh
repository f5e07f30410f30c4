# Sourced by .ci/run. Finds or installs PostgreSQL and PgBouncer, and starts a server on loopback.

find_postgres() {
  local folder
  for folder in "${MOOT_TEST_POSTGRES_BIN:-}" /usr/lib/postgresql/*/bin "$1/bin"; do
    [ -x "$folder/initdb" ] && export MOOT_TEST_POSTGRES_BIN="$folder" && return
  done
  return 1
}

install_postgres() {
  find_postgres "$1" && return
  micromamba create --quiet --yes --prefix "$1" --override-channels -c conda-forge postgresql >&2 && find_postgres "$1"
}

# Not installed, since that would start a service. conda-forge has no PgBouncer.
unpack_pgbouncer() {
  mkdir "$1" && (
    cd "$1" || exit
    apt-cache show pgbouncer >/dev/null 2>&1 || apt-get update -qq
    apt-cache depends pgbouncer | grep -oE '^pgbouncer|lib(event|c-ares|cares)\S*' | xargs apt-get download -qq &&
      for each in ./*.deb; do dpkg-deb -x "$each" .; done
  ) >&2 || return
  printf '#!/bin/sh\nLD_LIBRARY_PATH="%s" exec "%s/usr/sbin/pgbouncer" "$@"\n' "$(echo "$1"/usr/lib/*-linux-*)" "$1" >"$1/run"
  chmod +x "$1/run" && echo "$1/run"
}

install_pgbouncer() {
  local found
  found="${MOOT_TEST_PGBOUNCER:-$(PATH="$PATH:/usr/sbin" command -v pgbouncer || unpack_pgbouncer "$1")}"
  [ -n "$found" ] && "$found" --version >/dev/null && export MOOT_TEST_PGBOUNCER="$found"
}

# PostgreSQL refuses to run as root.
as_server_user() {
  if [ "$(id -u)" = 0 ]; then setpriv --reuid=65534 --regid=65534 --clear-groups "$@"; else "$@"; fi
}

start_postgres() {
  local port password
  port="$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close() })')"
  password="$(node -p 'crypto.randomUUID()')"
  mkdir -m 700 "$1" && echo "$password" >"$1/password" || return
  [ "$(id -u)" != 0 ] || chown -R 65534 "$1"
  (
    cd "$1" &&
      as_server_user "$MOOT_TEST_POSTGRES_BIN/initdb" -D data -U moot --pwfile=password -A scram-sha-256 -E UTF8 --no-locale --no-sync &&
      as_server_user "$MOOT_TEST_POSTGRES_BIN/pg_ctl" -D data -l log -w start \
        -o "--listen_addresses=127.0.0.1 --port=$port --unix_socket_directories="
  ) >/dev/null && export MOOT_TEST_POSTGRES_URL="postgres://moot:$password@127.0.0.1:$port/postgres"
}

stop_postgres() {
  [ ! -f "$1/data/postmaster.pid" ] ||
    (cd "$1" && as_server_user "$MOOT_TEST_POSTGRES_BIN/pg_ctl" -D data -m immediate -w stop >/dev/null)
}
