name: Release

on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+']

permissions: {}

concurrency: release

jobs:
  ci:
    uses: ./.github/workflows/ci.yml
    permissions:
      contents: read

  publish:
    needs: ci
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write # to create the release and move the major tag
    env:
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          fetch-depth: 0
          persist-credentials: false

      - name: Check that every release's programs are on record
        run: node scripts/release.mjs verify "$GITHUB_REF_NAME"

      # An immutable release takes no asset once it is published, so it starts as a draft.
      - name: Publish the release with its tarball
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          if [ "$(gh release view "$GITHUB_REF_NAME" --json isDraft --jq .isDraft)" = true ]; then
            gh release upload "$GITHUB_REF_NAME" "$(npm pack --silent)" --clobber
            gh release edit "$GITHUB_REF_NAME" --draft=false
          fi

      - name: Move the major tag
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          major="${GITHUB_REF_NAME%%.*}"
          newest="$(git tag --list "$major.*" --sort=version:refname | grep -Ex 'v[0-9.]+' | tail -n 1)"
          if [ "$newest" != "$GITHUB_REF_NAME" ]; then
            echo "$major stays where it is, because $newest is newer."
          elif git show-ref --quiet --verify "refs/tags/$major"; then
            gh api --method PATCH "repos/$GH_REPO/git/refs/tags/$major" -f sha="$(git rev-parse HEAD)" -F force=true
          else
            gh api "repos/$GH_REPO/git/refs" -f ref="refs/tags/$major" -f sha="$(git rev-parse HEAD)"
          fi
