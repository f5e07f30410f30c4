name: Release

# While there are changesets, this keeps a pull request that sets the versions. Merging that publishes.
on:
  workflow_run:
    workflows: [Test]
    types: [completed]
    branches: [main]

permissions: {}

concurrency: release

jobs:
  release:
    # Only for a push that passed, and is still the newest.
    if: >-
      github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push' &&
      github.event.workflow_run.head_sha == github.sha
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm run build
      - uses: changesets/action@v1
        with:
          version: npm run changeset -- version
          # Nothing is published until the repository has a token.
          publish: ${{ secrets.NPM_TOKEN != '' && 'npm run changeset -- publish' || '' }}
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
