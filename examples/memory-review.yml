# Reviews Mootbook's memory in every pull request. Copy this file to .github/workflows/, and set the repository
# variable MOOTBOOK_SOURCE to where Mootbook comes from, such as git+https://example.com/mootbook.git#<commit>.
name: Memory

on: pull_request

permissions:
  contents: read

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/setup-node@v4
        with:
          node-version: 24

      # This comes before the checkout, so that the pull request's files have no say in what is installed.
      - name: Install moot
        env:
          MOOTBOOK_SOURCE: ${{ vars.MOOTBOOK_SOURCE }}
        run: npm install --global --install-links --allow-git=root "${MOOTBOOK_SOURCE:?Set the repository variable MOOTBOOK_SOURCE}"

      - uses: actions/checkout@v4

      # The checkout is one commit deep. This depth is git's way of saying "all of it".
      - name: Fetch the history
        run: git fetch --quiet --no-tags --depth=2147483647 origin "+refs/heads/$GITHUB_BASE_REF:refs/remotes/origin/$GITHUB_BASE_REF" "$(git rev-parse HEAD)"

      - name: Show what the pull request does to memory
        run: moot diff "origin/$GITHUB_BASE_REF" --markdown >> "$GITHUB_STEP_SUMMARY"

      - name: Check memory
        if: ${{ !cancelled() }}
        run: moot check --since "origin/$GITHUB_BASE_REF" --format github
