name: checkrein
description: >-
  Checks every coding agent's permission rules and MCP servers against one policy, and opens the
  pull request that fixes them.
branding:
  icon: shield
  color: purple

inputs:
  path:
    description: Project folders, one a line. Globs are allowed.
    default: '.'
  strict:
    description: Also fail on warnings and on accepted rules that an agent cannot enforce.
    default: 'false'
  fail:
    description: Set to false to report findings without failing the step.
    default: 'true'
  fail-on:
    description: Check ids to raise to errors, separated by commas or lines.
  approvers:
    description: >-
      Logins and `@org/team` names, separated by commas or lines. Once one of them, not the author,
      has approved the head commit, `access-widened` and `policy-weakened` become notices. Needs
      `pull-requests: read`.
  approvers-token:
    description: >-
      A token that can read the members of the teams in `approvers`. The workflow's own cannot.
  only-new:
    description: On a pull request, do not fail on findings that the base already has.
    default: 'false'
  fix:
    description: >-
      Open, update or close the fix-up pull request. With `require` and no policy, it adopts the
      required one. Needs `contents: write` and `pull-requests: write`.
    default: 'false'
  fix-branch:
    description: >-
      The branch of the fix-up pull request. For a base other than the default branch, `--BASE` is
      appended.
    default: checkrein/fix
  labels:
    description: Labels for the pull requests that checkrein opens, separated by commas or lines.
  require:
    description: Shared policies that every project must include, one a line.
  update:
    description: >-
      Open a pull request when a shared policy has changed. Needs the same permissions as `fix`.
    default: 'false'
  policy-token:
    description: >-
      A token that can read a private policy repository on this GitHub host. The default is
      `github-token`.
  comment:
    description: >-
      Keep one comment on the pull request up to date. Needs `pull-requests: write`.
    default: 'false'
  issue:
    description: >-
      Keep one tracking issue open while the default branch has findings. Needs `issues: write`.
    default: 'false'
  probe:
    description: >-
      Start each declared MCP server and complete its handshake. Never done on a pull request or in
      a merge queue.
    default: 'false'
  sarif-file:
    description: Where to write the findings as SARIF.
  report-file:
    description: Where to write the JSON report, which `checkrein report` merges.
  github-token:
    description: Reads the base of a pull request, and writes pull requests, comments and issues.
    default: ${{ github.token }}

outputs:
  errors:
    description: The number of errors.
  warnings:
    description: The number of warnings.
  widened:
    description: >-
      The number of `access-widened` and `policy-weakened` findings that no approver has approved.
  drift:
    description: '`true` when `checkrein sync --force` would change a file, otherwise `false`.'
  pull-request-number:
    description: The number of the fix-up pull request or, with none, of the update pull request.
  pull-request-url:
    description: Its address.
  pull-request-operation:
    description: 'What this run did to it: `created`, `updated`, `closed` or `none`.'

runs:
  using: node24
  main: dist/action/index.js
