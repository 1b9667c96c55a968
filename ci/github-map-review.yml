# Shows what a pull request changes on a map. It needs no GPU, no game client and no goldens.
# Copy to .github/workflows/map-review.yml, and set the values marked "yours". See docs/ci.md.
name: map review

on:
  pull_request:
  push:
    branches: [main] # Every pull request can read main's cache, but none can read another's.

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  SKYPROOF_URL: https://example.com/skyproof.git # yours: where you got skyproof
  SKYPROOF_COMMIT: "0000000000000000000000000000000000000000" # yours: a commit there, in full
  MAP_DATA: . # yours: the folder that holds World/
  KNOWN: known.txt # yours: written by `skyproof check --write-known`

jobs:
  review:
    runs-on: ubuntu-24.04
    container: debian:13
    timeout-minutes: 60
    steps:
      - name: Install git
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git git-lfs
          git config --global --add safe.directory "$PWD"
      - uses: actions/checkout@v7
        with:
          lfs: true
          fetch-depth: 2 # A pull request is checked out as a merge, whose first parent is the branch before it.

      # The folder's name starts with a dot, so that `changes` does not take it for part of the map.
      - uses: actions/cache/restore@v5
        id: cache
        with:
          key: skyproof-debian-13-${{ env.SKYPROOF_COMMIT }}
          path: .skyproof
      - name: Build skyproof
        if: ${{ steps.cache.outputs.cache-hit != 'true' }}
        run: |
          source=$(mktemp -d)
          git init --quiet "$source"
          git -C "$source" fetch --depth 1 "$SKYPROOF_URL" "$SKYPROOF_COMMIT"
          git -C "$source" checkout --quiet FETCH_HEAD
          "$source/ci/package" .skyproof
      - uses: actions/cache/save@v5
        if: ${{ steps.cache.outputs.cache-hit != 'true' }}
        with:
          key: skyproof-debian-13-${{ env.SKYPROOF_COMMIT }}
          path: .skyproof
      - name: Install skyproof
        run: apt-get install -y --no-install-recommends ./.skyproof/skyproof_*.deb

      - name: Draw what changed
        if: ${{ github.event_name == 'pull_request' }}
        run: |
          before=$(mktemp -d)
          git worktree add --quiet --detach "$before" HEAD^1
          mkdir -p "$before/$MAP_DATA" # The pull request may be the one that adds it.
          # Exit 1 only says that something changed.
          skyproof changes --before "$before/$MAP_DATA" --after "$MAP_DATA" --out skyproof-out/changes || [[ $? -eq 1 ]]
          cat skyproof-out/changes/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ github.event_name == 'pull_request' }}
        with:
          name: skyproof-changes
          path: skyproof-out/changes
      - name: Fail for a file that is newly missing or damaged
        run: skyproof check --data "$MAP_DATA" --known "$KNOWN"
