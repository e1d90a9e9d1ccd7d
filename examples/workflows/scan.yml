# Scans the default branch each day. It opens a pull request when files have drifted or a shared
# policy has moved, and keeps an issue open while there are errors.
#
# Copy it to .github/workflows/checkrein-scan.yml, and turn on "Allow GitHub Actions to create and
# approve pull requests" under Settings, Actions, General.
name: checkrein scan

on:
  schedule:
    - cron: '23 5 * * *'
  workflow_dispatch:

permissions: {}

# Two runs must not write the same branch at once, and a run that is writing should finish.
concurrency:
  group: checkrein-scan-${{ github.ref }}
  cancel-in-progress: false

jobs:
  scan:
    name: checkrein scan
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write # the branches of the pull requests
      pull-requests: write # the pull requests
      issues: write # the tracking issue
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: OWNER/checkrein@v1 # zizmor: ignore[unpinned-uses]
        with:
          fix: true
          update: true
          issue: true
