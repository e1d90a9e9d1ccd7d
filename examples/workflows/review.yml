# Holds a pull request that gives agents more power until an approver has approved it.
# Copy review-again.yml too, and make `checkrein` a required check.
name: checkrein

on: [pull_request, merge_group]

permissions: {}

jobs:
  check:
    name: checkrein
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      pull-requests: read # for the reviews
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: OWNER/checkrein@v1 # zizmor: ignore[unpinned-uses]
        with:
          fail-on: access-widened
          approvers: FIRST-LOGIN, SECOND-LOGIN
