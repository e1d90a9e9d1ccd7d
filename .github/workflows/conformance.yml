name: Conformance

# The agents change every week. A failure here means that one no longer does what checkrein says.
on:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    name: Newest ${{ matrix.agent }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        agent: [claude, codex, opencode, gemini, copilot]
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-node@53b83947a5a98c8d113130e565377fae1a50d02f # v6.3.0
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      - name: Allow the namespaces that seal each agent
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm run conformance -- --newest --agent "$AGENT"
        env:
          AGENT: ${{ matrix.agent }}
