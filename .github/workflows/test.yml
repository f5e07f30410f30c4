name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Keep Node 24 for pi, the MCP checkers and the tests with two Nodes
        run: echo "MOOT_TEST_NODE=$(command -v node)" >> "$GITHUB_ENV"
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: sudo apt-get update -qq && sudo apt-get install -qq --no-install-recommends zsh fish pgbouncer
      - run: .ci/run

  # Many tests need Linux's tools, so these systems get the install, a first use, and the tests that need none.
  other-systems:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm run pack
      - run: npm install --global ./tarballs/mootbook.tgz
      - name: Use moot in a new repository
        env:
          MOOT_AUTHOR: ci
        run: |
          git init "$RUNNER_TEMP/project"
          cd "$RUNNER_TEMP/project"
          moot init --host claude
          id="$(moot write storage 'We chose SQLite because it needs no server.')"
          moot contest "$id" 'It locks up on NFS.' --author bob
          moot search 'why sqlite?' | grep contested
          moot doctor
      - run: >-
          npm test -- packages/core/test packages/store-jsonl/test/conformance packages/store-claims/test/conformance
          packages/sdk/test/portability
