# Checks every pull request, forks included. Copy it to .github/workflows/checkrein.yml.
name: checkrein

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    name: checkrein
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: OWNER/checkrein@v1 # zizmor: ignore[unpinned-uses]
