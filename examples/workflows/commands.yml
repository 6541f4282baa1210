# Beside toolshift.yml: `/toolshift accept REASON` and `/toolshift rerun`.
name: Toolshift commands
on:
  issue_comment: { types: [created] }
# `actions: write` starts the pull request's own check again. Toolshift checks who sent the command.
permissions: { pull-requests: write, actions: write }
jobs:
  command:
    if: github.event.issue.pull_request && startsWith(github.event.comment.body, '/toolshift')
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/toolshift@v1
