# `script` runs the bundle as it is, on the Node that is on the PATH. `node` would install every build dependency.
- id: toolshift
  name: toolshift review
  description: Reviews what the commit changes in an LLM's tools.
  entry: dist/cli.js review --base HEAD
  language: script
  stages: [pre-commit]
  pass_filenames: false
  # A commit that only deletes files names none.
  always_run: true
  minimum_pre_commit_version: 3.2.0
- id: toolshift-lint
  name: toolshift lint
  description: Applies every rule to the tools as they are.
  entry: dist/cli.js lint
  language: script
  stages: [pre-commit]
  pass_filenames: false
  always_run: true
  minimum_pre_commit_version: 3.2.0
