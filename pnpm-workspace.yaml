packages:
  - packages/*
  - bench
# .pnpmfile.cjs adds better-sqlite3 to one of these two lists.
onlyBuiltDependencies:
  - esbuild
# Its script only fetches GPU libraries. The CPU runtime is in the package.
ignoredBuiltDependencies:
  - onnxruntime-node
# The root manifest is also read by npm, which has no `workspace:` ranges. So the examples get our packages this way.
publicHoistPattern:
  - "@mootbook/*"
  # For tests and scripts. As a dependency of the root, npm would compile it at each install from a git URL.
  - better-sqlite3
# That link is for those who install the root package.
ignoredOptionalDependencies:
  - "@mootbook/sdk"
confirmModulesPurge: false
