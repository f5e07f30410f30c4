packages:
  - packages/*
  - bench
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
# Its script only fetches GPU libraries. The CPU runtime is in the package.
ignoredBuiltDependencies:
  - onnxruntime-node
# The root manifest is also read by npm, which has no `workspace:` ranges. So the examples get our packages this way.
publicHoistPattern:
  - "@mootbook/*"
# That link is for those who install the root package.
ignoredOptionalDependencies:
  - "@mootbook/sdk"
confirmModulesPurge: false
