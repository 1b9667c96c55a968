# For ci/lint, which checks the GitHub workflows.
self-hosted-runner:
  labels: [gpu]
