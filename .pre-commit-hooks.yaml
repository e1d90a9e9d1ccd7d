- id: checkrein
  name: checkrein
  description: Checks that every coding agent's rules and MCP servers match checkrein.toml.
  # The bundle needs only Node. `language: node` would first install our development tools.
  language: script
  entry: dist/cli/index.js check
  # A policy can include any file, and a deleted file is drift too.
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
