name: CI
on:
  pull_request: {}
  merge_group: {}
  push: { branches: [main] }
permissions: { contents: read }
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: actions/setup-node@v6
        # The oldest Node that the command supports. .ci/run fetches the one that runs the Action.
        with: { node-version: 20, cache: npm }
      - run: .ci/run
