# Copy to .github/workflows/skyproof.yml, and set the values marked "yours". See docs/ci.md.
name: skyproof

on:
  pull_request:
  push:
    branches: [main]
  workflow_dispatch: # Started by hand, it also regenerates the goldens, on a branch of their own.

permissions:
  contents: read
  packages: read

env:
  MANIFEST: manifests/demo.json # yours
  GOLDEN: golden/demo # yours: the folder that the manifest names

jobs:
  render:
    runs-on: [self-hosted, linux, gpu] # yours
    container:
      image: ghcr.io/${{ github.repository }}/skyproof:latest # yours: built from ci/nvidia.Containerfile
      options: --gpus all
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      - run: skyproof devices
      - name: Render this shard
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        # Exit 1 is a verdict, which the merge job reports. Any other failure is this runner's.
        run: skyproof run "$MANIFEST" --device gpu --shard "$SHARD" --out shard || [ $? -eq 1 ]
      - uses: actions/upload-artifact@v4
        with:
          name: skyproof-shard-${{ matrix.shard }}
          path: shard
          retention-days: 1

  merge:
    needs: render
    if: ${{ !cancelled() }} # A skipped job would count as passed, so a lost shard has to fail here.
    runs-on: ubuntu-24.04
    container: ghcr.io/${{ github.repository }}/skyproof:latest # yours
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: skyproof-shard-*
          path: shards
      - name: Join the shards, and give the verdict
        run: skyproof merge shards/* --out run
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('run/summary.md') != '' }}
        run: cat run/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: skyproof-run
          path: run

  regenerate:
    needs: merge
    if: ${{ !cancelled() && github.event_name == 'workflow_dispatch' }}
    runs-on: ubuntu-24.04
    container: ghcr.io/${{ github.repository }}/skyproof:latest # yours
    permissions:
      contents: write
      packages: read
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      - uses: actions/download-artifact@v4
        with:
          name: skyproof-run
          path: skyproof-out/run
      - run: skyproof approve skyproof-out/run --golden "$GOLDEN" --prune
      - name: Push the goldens for review
        run: |
          git config --global --add safe.directory "$PWD"
          git add --all "$GOLDEN"
          if git diff --cached --quiet; then
            echo "No golden changed." >>"$GITHUB_STEP_SUMMARY"
            exit 0
          fi
          git -c user.name="$GITHUB_ACTOR" -c user.email="$GITHUB_ACTOR@users.noreply.github.com" commit -m "Renew goldens"
          git push origin "HEAD:refs/heads/goldens/$GITHUB_RUN_ID"
          echo "Look at the new goldens on the branch goldens/$GITHUB_RUN_ID, then merge it." >>"$GITHUB_STEP_SUMMARY"
