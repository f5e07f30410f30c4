packages:
  - packages/*
  - bench
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
