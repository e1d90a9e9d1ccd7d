# Runs the check of review.yml again when a review is given or dismissed.
name: checkrein after a review

on:
  pull_request_review:
    types: [submitted, dismissed]

permissions: {}

concurrency:
  group: checkrein-again-${{ github.ref }}

jobs:
  again:
    name: Run checkrein again
    # The token of a fork's pull request cannot write.
    if: >-
      github.event.review.state != 'commented' &&
      github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      actions: write # to run the check again
    steps:
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          COMMIT: ${{ github.event.pull_request.head.sha }}
        run: |
          latest() {
            gh run list --workflow review.yml --event pull_request --commit "$COMMIT" \
              --limit 1 --json "$1" --jq ".[].$1"
          }
          run=$(latest databaseId)
          [ -n "$run" ] || exit 0
          until [ "$(latest status)" = completed ]; do sleep 5; done
          gh run rerun "$run"
