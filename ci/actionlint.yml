# For ci/lint, which checks github-actions.yml.
self-hosted-runner:
  labels: [gpu]
