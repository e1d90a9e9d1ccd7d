# The read-only check, for other repositories to call. docs/organisation.md shows how.
name: Reusable check

on:
  workflow_call:
    inputs:
      path:
        description: Project folders, one a line. Globs are allowed.
        type: string
        default: '.'
      strict:
        description: Also fail on warnings and on accepted rules that an agent cannot enforce.
        type: boolean
        default: false
      fail:
        description: Set to false to report without failing.
        type: boolean
        default: true
      fail-on:
        description: Check ids to raise to errors, separated by commas or lines.
        type: string
        default: ''
      approvers:
        description: Logins and `@org/team` names whose approval lets a widening pass.
        type: string
        default: ''
      only-new:
        description: On a pull request, do not fail on findings that the base already has.
        type: boolean
        default: false
      require:
        description: Shared policies that every project must include, one a line.
        type: string
        default: ''
      runs-on:
        description: The label of the runner.
        type: string
        default: ubuntu-latest
    secrets:
      policy-token:
        description: A token that can read a private policy repository.
        required: false
      approvers-token:
        description: A token that can read the members of the teams in `approvers`.
        required: false
    outputs:
      errors:
        description: The number of errors.
        value: ${{ jobs.check.outputs.errors }}
      warnings:
        description: The number of warnings.
        value: ${{ jobs.check.outputs.warnings }}
      widened:
        description: The number of widenings that no approver has approved.
        value: ${{ jobs.check.outputs.widened }}
      drift:
        description: Whether `checkrein sync --force` would change a file.
        value: ${{ jobs.check.outputs.drift }}

# The token is the caller's. Naming `pull-requests: read` here would stop every caller that lacks it.
jobs:
  check: # zizmor: ignore[excessive-permissions]
    name: checkrein
    runs-on: ${{ inputs.runs-on }}
    timeout-minutes: 10
    # It has no concurrency group, because a required workflow must not be cancelled.
    outputs:
      errors: ${{ steps.checkrein.outputs.errors }}
      warnings: ${{ steps.checkrein.outputs.warnings }}
      widened: ${{ steps.checkrein.outputs.widened }}
      drift: ${{ steps.checkrein.outputs.drift }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - id: checkrein
        uses: OWNER/checkrein@v1 # zizmor: ignore[unpinned-uses]
        with:
          path: ${{ inputs.path }}
          strict: ${{ inputs.strict }}
          fail: ${{ inputs.fail }}
          fail-on: ${{ inputs.fail-on }}
          approvers: ${{ inputs.approvers }}
          approvers-token: ${{ secrets.approvers-token }} # zizmor: ignore[secrets-outside-env]
          only-new: ${{ inputs.only-new }}
          require: ${{ inputs.require }}
          policy-token: ${{ secrets.policy-token }} # zizmor: ignore[secrets-outside-env]
