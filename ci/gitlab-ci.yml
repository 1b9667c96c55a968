# Gates a merge request's pictures and frame times on GPU runners.
# Copy to .gitlab-ci.yml, and set the values marked "yours". See docs/ci.md.

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "web"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

.skyproof:
  stage: test
  image: $CI_REGISTRY_IMAGE/skyproof:$CI_COMMIT_SHA # GitLab gives CI_REGISTRY_IMAGE in lower case.
  variables:
    SKYPROOF_SOURCE: . # yours: skyproof's source in this repository, such as a submodule
    MANIFEST: manifests/demo.json # yours
    GOLDEN: golden/demo # yours: the folder that the manifest names
    MESA_SUITE: "" # trixie-backports for an AMD or Intel card that is newer than Debian 13
    DEVICE: gpu
    MAX_SLOWDOWN: "1.10"
    ROUNDS: "9"
    # The package registry, since a job's token can fetch another pipeline's artifacts only on the paid tiers.
    BASELINE_URL: $CI_API_V4_URL/projects/$CI_PROJECT_ID/packages/generic/skyproof-baseline/latest/baseline.tar.gz

skyproof:image:
  extends: .skyproof
  image: docker:28
  services: ["docker:28-dind"]
  variables:
    DOCKER_TLS_CERTDIR: /certs
    GIT_SUBMODULE_STRATEGY: normal
  script:
    - image=$CI_REGISTRY_IMAGE/skyproof:$CI_COMMIT_SHA
    - docker build --file "$SKYPROOF_SOURCE/ci/Containerfile" --build-arg MESA_SUITE --tag "$image" "$SKYPROOF_SOURCE"
    - echo "$CI_REGISTRY_PASSWORD" | docker login --username "$CI_REGISTRY_USER" --password-stdin "$CI_REGISTRY"
    - docker push "$image"

# Fetches the report and the program of the last pipeline that passed on main, once for all the shards.
skyproof:baseline:
  extends: .skyproof
  needs: ["skyproof:image"]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event" && $CI_MERGE_REQUEST_LABELS !~ /new-baseline/
  script:
    - |
      if ! curl -fsSL --header "JOB-TOKEN: $CI_JOB_TOKEN" --output baseline.tar.gz "$BASELINE_URL"; then
        echo "If main has no baseline, run a pipeline on main, or label the merge request new-baseline."
        exit 1
      fi
    - tar --extract --no-same-owner --file baseline.tar.gz
  artifacts:
    paths: [skyproof-out/baseline/]
    expire_in: 30 days

skyproof:render:
  extends: .skyproof
  needs: ["skyproof:image", {job: "skyproof:baseline", optional: true}]
  tags: [gpu] # yours: runners whose config.toml passes in the GPU, /wow and /locks
  parallel: 4 # yours: one for each GPU machine
  timeout: 2h
  variables:
    WOW_DATA: /wow
    GPU_LOCK: /locks/gpu # Jobs on one machine take turns, so that none disturbs another's times.
  script:
    - |
      gates=()
      if [[ -d skyproof-out/baseline ]]; then
        gates=(--baseline skyproof-out/baseline/report.json --against skyproof-out/baseline/skyproof
          --max-slowdown "$MAX_SLOWDOWN" --repeat "$ROUNDS")
      fi
    # Exit 1 is a verdict, which the merge job reports. Any other failure stops here.
    - >-
      flock "$GPU_LOCK" skyproof run "$MANIFEST" --device "$DEVICE" "${gates[@]}"
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "skyproof-out/shards/$CI_NODE_INDEX" || [[ $? -eq 1 ]]
  after_script:
    # Says whether the runner is at fault.
    - if [[ $CI_JOB_STATUS == failed ]]; then flock "$GPU_LOCK" skyproof devices --test --device "$DEVICE"; fi
  artifacts:
    paths: [skyproof-out/shards/]
    expire_in: 30 days # skyproof:regenerate can start for as long as the shards are kept.

skyproof:merge:
  extends: .skyproof
  needs: ["skyproof:render"]
  script:
    - skyproof merge skyproof-out/shards/* --out skyproof-out/run
  after_script:
    - cat skyproof-out/run/summary.md
  artifacts:
    when: always
    expose_as: skyproof report
    paths: [skyproof-out/run/]
    reports:
      junit: skyproof-out/run/junit.xml

skyproof:keep-baseline:
  extends: .skyproof
  needs: ["skyproof:merge"]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - install -D -t skyproof-out/baseline skyproof-out/run/report.json "$(command -v skyproof)"
    - tar --create --gzip --file baseline.tar.gz skyproof-out/baseline
    - 'curl -fsSL --header "JOB-TOKEN: $CI_JOB_TOKEN" --upload-file baseline.tar.gz "$BASELINE_URL"'

# Starts by hand, and leaves the new goldens as an artifact to look at and commit. It joins the shards itself, since a
# job cannot follow one that has failed.
skyproof:regenerate:
  extends: .skyproof
  needs: ["skyproof:render"]
  when: manual
  allow_failure: true
  script:
    - skyproof merge skyproof-out/shards/* --out skyproof-out/run || [[ $? -eq 1 ]]
    - skyproof approve skyproof-out/run --golden "$GOLDEN" --all --prune
  artifacts:
    paths: [$GOLDEN]
