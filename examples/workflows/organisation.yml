# Scans each repository named in repositories.txt, and merges the reports into one table. Started
# by hand with `propose`, it also opens their pull requests. Copy it into a private repository that
# holds that list. docs/organisation.md sets up the GitHub App.
name: checkrein organisation scan

on:
  schedule:
    - cron: '41 4 * * 1'
  workflow_dispatch:
    inputs:
      propose:
        description: Also open the adoption, fix-up and update pull requests
        type: boolean
        default: false

permissions: {}

concurrency:
  group: checkrein-organisation
  cancel-in-progress: false

env:
  # The shared policies that every repository must include, one a line.
  REQUIRE: acme/policies/checkrein.toml@main
  PROPOSE: ${{ inputs.propose || false }}
  # GitHub allows 500 writes an hour. A repository's two pull requests take eight at most.
  PAUSE_SECONDS: 60

jobs:
  plan:
    name: Plan
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: read
    outputs:
      batches: ${{ steps.batches.outputs.batches }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      # A matrix has at most 256 jobs, so beyond that number each job takes several repositories.
      - name: Deal the repositories into batches
        id: batches
        shell: node {0}
        run: |
          const fs = require('node:fs');
          const list = fs.readFileSync('repositories.txt', 'utf8').replace(/#.*/g, '');
          const names = [...new Set(list.match(/\S+/g))];
          const wrong = names.find((name) => !/^[\w-]+\/(?!\.+$)[\w.-]+$/.test(name));
          if (wrong || names.length === 0) {
            throw new Error(`repositories.txt needs one owner/name a line: ${wrong ?? 'it is empty'}`);
          }
          const size = Math.ceil(names.length / 256);
          const batches = [];
          while (names.length > 0) batches.push(names.splice(0, size).join(' '));
          fs.appendFileSync(process.env.GITHUB_OUTPUT, `batches=${JSON.stringify(batches)}\n`);

  scan:
    name: Scan
    needs: plan
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      # The limit on writes is the App's, so jobs that write take turns. Each gets a fresh token.
      max-parallel: ${{ inputs.propose && 1 || 10 }}
      matrix:
        batch: ${{ fromJSON(needs.plan.outputs.batches) }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          repository: OWNER/checkrein
          ref: v1
          path: checkrein
          persist-credentials: false
      - id: app
        uses: actions/create-github-app-token@bcd2ba49218906704ab6c1aa796996da409d3eb1 # v3.2.0
        with:
          client-id: ${{ vars.CHECKREIN_CLIENT_ID }}
          private-key: ${{ secrets.CHECKREIN_PRIVATE_KEY }} # zizmor: ignore[secrets-outside-env]
          owner: ${{ github.repository_owner }}
          permission-contents: ${{ inputs.propose && 'write' || 'read' }}
          permission-pull-requests: ${{ inputs.propose && 'write' || '' }}
      # A step cannot repeat a `uses`, so this starts the Action's program as the runner would.
      # A repository that cannot be cloned leaves no report, which the table then shows.
      - name: Check each repository
        env:
          BATCH: ${{ matrix.batch }}
          TOKEN: ${{ steps.app.outputs.token }}
        run: |
          mkdir -p reports
          credentials=$(printf 'x-access-token:%s' "$TOKEN" | base64 | tr -d '\n')
          for repository in $BATCH; do
            clone=$(mktemp -d)
            GIT_TERMINAL_PROMPT=0 GIT_CONFIG_COUNT=1 \
              GIT_CONFIG_KEY_0="http.$GITHUB_SERVER_URL/.extraheader" \
              GIT_CONFIG_VALUE_0="Authorization: Basic $credentials" \
              git clone --quiet --depth 1 "$GITHUB_SERVER_URL/$repository.git" "$clone" || continue
            echo "$repository"
            outputs=$(mktemp)
            env -u GITHUB_EVENT_PATH -u GITHUB_STEP_SUMMARY -u GITHUB_SHA \
              GITHUB_OUTPUT="$outputs" GITHUB_REF="$(git -C "$clone" symbolic-ref HEAD)" \
              GITHUB_REPOSITORY="$repository" GITHUB_WORKSPACE="$clone" \
              INPUT_REQUIRE="$REQUIRE" INPUT_GITHUB-TOKEN="$TOKEN" \
              INPUT_FIX="$PROPOSE" INPUT_UPDATE="$PROPOSE" \
              INPUT_REPORT-FILE="$PWD/reports/${repository/\//+}.json" \
              node checkrein/dist/action/index.js | grep -E '^::(warning|error)[^:]*::.*pull request' || true
            if grep -F "/$repository/pull/" "$outputs"; then sleep "$PAUSE_SECONDS"; fi
            rm -rf "$clone" "$outputs"
          done
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: reports-${{ strategy.job-index }}
          path: reports

  report:
    name: Report
    needs: scan
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          repository: OWNER/checkrein
          ref: v1
          path: checkrein
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: reports-*
          path: reports
          merge-multiple: true
      - name: Merge the reports
        run: |
          node checkrein/dist/cli/index.js report reports --expect repositories.txt \
            --format markdown >>"$GITHUB_STEP_SUMMARY"
