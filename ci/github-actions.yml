# Gates a pull request's pictures and frame times on GPU runners.
# Copy to .github/workflows/skyproof.yml, and set the values marked "yours". See docs/ci.md.
name: skyproof

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  push:
    branches: [main]
  workflow_dispatch: # Started by hand, it also regenerates the goldens, on a branch of their own.

concurrency:
  group: skyproof-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

permissions:
  contents: read
  packages: read

defaults:
  run:
    shell: bash

env:
  SKYPROOF_SOURCE: . # yours: skyproof's source in this repository, such as a submodule
  MANIFEST: manifests/demo.json # yours
  GOLDEN: golden/demo # yours: the folder that the manifest names
  MESA_SUITE: "" # trixie-backports for an AMD or Intel card that is newer than Debian 13
  DEVICE: gpu
  MAX_SLOWDOWN: "1.10"
  ROUNDS: "9"

jobs:
  image:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      packages: write
    outputs:
      name: ${{ steps.build.outputs.name }}
    steps:
      - uses: actions/checkout@v7
        with:
          lfs: true
          submodules: true
      - name: Build this commit's skyproof
        id: build
        env:
          TOKEN: ${{ github.token }}
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}/skyproof:$GITHUB_SHA # An image's name must be lower case.
          docker build --file "$SKYPROOF_SOURCE/ci/Containerfile" --build-arg MESA_SUITE --tag "$image" "$SKYPROOF_SOURCE"
          docker login --username "$GITHUB_ACTOR" --password-stdin ghcr.io <<<"$TOKEN"
          docker push "$image"
          echo "name=$image" >>"$GITHUB_OUTPUT"

  baseline:
    runs-on: ubuntu-24.04
    permissions:
      actions: read
    outputs:
      run: ${{ steps.find.outputs.run }}
    steps:
      - name: Find the last run that passed on main
        id: find
        if: ${{ github.event_name == 'pull_request' && !contains(github.event.pull_request.labels.*.name, 'new-baseline') }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          run=$(gh api "repos/$GITHUB_REPOSITORY/actions/artifacts?name=skyproof-baseline" --jq '
              [.artifacts[] | select(.expired | not) | .workflow_run
               | select(.head_branch == "main" and .head_repository_id == .repository_id) | .id] | max // empty')
          if [[ -z $run ]]; then
            echo "::error::main has no baseline. Run this workflow on main, or label the pull request new-baseline."
            exit 1
          fi
          echo "run=$run" >>"$GITHUB_OUTPUT"

  render:
    needs: [image, baseline]
    runs-on: [self-hosted, linux, gpu] # yours
    container:
      image: ${{ needs.image.outputs.name }}
      credentials:
        username: ${{ github.actor }}
        password: ${{ github.token }}
      options: --gpus all # yours: for AMD or Intel, --device /dev/dri
      volumes:
        - /srv/wow/Data:/wow:ro # yours: the game data on the runner
        - /run/lock/skyproof:/locks
    env:
      WOW_DATA: /wow
      GPU_LOCK: /locks/gpu # Jobs on one machine take turns, so that none disturbs another's times.
    permissions:
      actions: read
      contents: read
      packages: read
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4] # yours: one for each GPU machine
    steps:
      - uses: actions/checkout@v7
        with:
          lfs: true
      - name: Fetch main's report and program
        if: ${{ needs.baseline.outputs.run != '' }}
        uses: actions/download-artifact@v8
        with:
          name: skyproof-baseline
          path: skyproof-out/baseline
          run-id: ${{ needs.baseline.outputs.run }}
          github-token: ${{ github.token }}
      - name: Render this shard
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        run: |
          gates=()
          if [[ -d skyproof-out/baseline ]]; then
            chmod +x skyproof-out/baseline/skyproof
            gates=(--baseline skyproof-out/baseline/report.json --against skyproof-out/baseline/skyproof
              --max-slowdown "$MAX_SLOWDOWN" --repeat "$ROUNDS")
          fi
          # Exit 1 is a verdict, which the merge job reports. Any other failure stops here.
          flock "$GPU_LOCK" skyproof run "$MANIFEST" --device "$DEVICE" "${gates[@]}" \
            --shard "$SHARD/$SHARDS" --out "skyproof-out/shards/$SHARD" || [[ $? -eq 1 ]]
      - name: Say whether the runner is at fault
        if: ${{ failure() }}
        run: flock "$GPU_LOCK" skyproof devices --test --device "$DEVICE"
      - uses: actions/upload-artifact@v7
        with:
          name: skyproof-shard-${{ matrix.shard }}
          path: skyproof-out/shards
          retention-days: 30 # For as long as a job can be run again.

  merge:
    needs: [image, render]
    if: ${{ !cancelled() }} # A skipped job would count as passed, so a lost shard has to fail here.
    runs-on: ubuntu-24.04
    container:
      image: ${{ needs.image.outputs.name }}
      credentials:
        username: ${{ github.actor }}
        password: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: skyproof-shard-*
          merge-multiple: true
          path: skyproof-out/shards
      - name: Join the shards, and give the verdict
        run: skyproof merge skyproof-out/shards/* --out skyproof-out/run
      - name: Show the summary
        if: ${{ !cancelled() }}
        run: cat skyproof-out/run/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: skyproof-run
          path: skyproof-out/run
      - name: Make this run the baseline
        if: ${{ github.ref == 'refs/heads/main' }}
        run: install -D -t skyproof-out/baseline skyproof-out/run/report.json "$(command -v skyproof)"
      - uses: actions/upload-artifact@v7
        if: ${{ github.ref == 'refs/heads/main' }}
        with:
          name: skyproof-baseline
          path: skyproof-out/baseline

  regenerate:
    needs: [image, merge]
    if: ${{ !cancelled() && github.event_name == 'workflow_dispatch' }}
    runs-on: ubuntu-24.04
    container:
      image: ${{ needs.image.outputs.name }}
      credentials:
        username: ${{ github.actor }}
        password: ${{ github.token }}
    permissions:
      contents: write
      packages: read
    steps:
      - uses: actions/checkout@v7
        with:
          lfs: true
      - uses: actions/download-artifact@v8
        with:
          name: skyproof-run
          path: skyproof-out/run
      - run: skyproof approve skyproof-out/run --golden "$GOLDEN" --all --prune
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
