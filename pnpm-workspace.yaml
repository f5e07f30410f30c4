packages:
  - packages/*
  - bench
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
# Its script only fetches GPU libraries. The CPU runtime is in the package.
ignoredBuiltDependencies:
  - onnxruntime-node
