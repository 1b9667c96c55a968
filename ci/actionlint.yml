# For: actionlint -config-file ci/actionlint.yml ci/github-actions.yml
self-hosted-runner:
  labels: [gpu]
