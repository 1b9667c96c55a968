# Shows what a merge request changes on a map. It needs no GPU, no game client and no goldens.
# Copy to .gitlab-ci.yml, and set the values marked "yours". See docs/ci.md.

skyproof:map-review:
  stage: test
  image: debian:13
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    SKYPROOF_URL: https://example.com/skyproof.git # yours: where you got skyproof
    SKYPROOF_COMMIT: "0000000000000000000000000000000000000000" # yours: a commit there, in full
    MAP_DATA: . # yours: the folder that holds World/
    KNOWN: known.txt # yours: written by `skyproof check --write-known`
  cache:
    key: skyproof-debian-13-$SKYPROOF_COMMIT
    paths: [.skyproof/] # The name starts with a dot, so that `changes` does not take it for part of the map.
    when: always
  before_script:
    - apt-get update
    - apt-get install -y --no-install-recommends ca-certificates git git-lfs
    - |
      if [[ ! -d .skyproof ]]; then
        source=$(mktemp -d)
        git init --quiet "$source"
        git -C "$source" fetch --depth 1 "$SKYPROOF_URL" "$SKYPROOF_COMMIT"
        git -C "$source" checkout --quiet FETCH_HEAD
        "$source/ci/package" .skyproof
      fi
    - apt-get install -y --no-install-recommends ./.skyproof/skyproof_*.deb
  script:
    # The first variable is set only where the pipeline runs on the result of the merge.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
    - before=$(mktemp -d)
    - git fetch --depth 1 origin "$base"
    - git worktree add --quiet --detach "$before" "$base"
    - mkdir -p "$before/$MAP_DATA" # The merge request may be the one that adds it.
    # Exit 1 only says that something changed.
    - skyproof changes --before "$before/$MAP_DATA" --after "$MAP_DATA" --out skyproof-out/changes || [[ $? -eq 1 ]]
    # Fails for a file that is newly missing or damaged.
    - skyproof check --data "$MAP_DATA" --known "$KNOWN"
  after_script:
    - cat skyproof-out/changes/summary.md
  artifacts:
    when: always
    expose_as: map review
    paths: [skyproof-out/changes/]
