# Include from .gitlab-ci.yml, and set the values marked "yours". See docs/ci.md.

.skyproof:
  stage: test
  image: $CI_REGISTRY_IMAGE/skyproof:latest # yours: built from ci/nvidia.Containerfile
  variables:
    MANIFEST: manifests/demo.json # yours
    GOLDEN: golden/demo # yours: the folder that the manifest names

skyproof:render:
  extends: .skyproof
  tags: [gpu] # yours: a runner with gpus = "all" in its config.toml
  parallel: 4
  timeout: 1h
  script:
    - skyproof devices
    # Exit 1 is a verdict, which the merge job reports. Any other failure is this runner's.
    - >-
      skyproof run "$MANIFEST" --device gpu --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX"
      || [ $? -eq 1 ]
  artifacts:
    paths: [shards]
    expire_in: 1 day

skyproof:merge:
  extends: .skyproof
  needs: ["skyproof:render"]
  script:
    - skyproof merge shards/* --out skyproof-out/run
  after_script:
    - cat skyproof-out/run/summary.md
  artifacts:
    when: always
    expose_as: skyproof report
    paths: [skyproof-out/run/]
    reports:
      junit: skyproof-out/run/junit.xml

# Starts by hand, and leaves the new goldens as an artifact to look at and commit. It joins the shards itself, since a
# job cannot follow one that has failed.
skyproof:regenerate:
  extends: .skyproof
  needs: ["skyproof:render"]
  when: manual
  allow_failure: true
  script:
    - skyproof merge shards/* --out skyproof-out/run || [ $? -eq 1 ]
    - skyproof approve skyproof-out/run --golden "$GOLDEN" --prune
  artifacts:
    paths: [$GOLDEN]
