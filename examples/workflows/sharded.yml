# In place of toolshift.yml: four jobs take the samples, and the last one judges them and comments.
# Make `toolshift` the required check. A shard passes whenever it has done its share.
name: Toolshift
on:
  pull_request: { types: [opened, synchronize, reopened, labeled, unlabeled] }
  merge_group: {}
  push: { branches: [main] }
permissions: { contents: read, pull-requests: write }
env:
  ROUTER: anthropic:MODEL
jobs:
  samples:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix: { shard: [1, 2, 3, 4] }
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/toolshift@v1
        with:
          router: ${{ env.ROUTER }}
          api-key: ${{ secrets.ANTHROPIC_API_KEY }}
          scope: all
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
          cache-dir: ${{ runner.temp }}/toolshift
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: toolshift-samples-${{ matrix.shard }}
          path: ${{ runner.temp }}/toolshift/entries
          if-no-files-found: ignore
          overwrite: true
          retention-days: 1

  toolshift:
    needs: samples
    # A required check that is skipped counts as passed, so this runs whatever became of the shards.
    if: ${{ always() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: toolshift-samples-*
          merge-multiple: true
          path: ${{ runner.temp }}/toolshift/entries
      - uses: OWNER/toolshift@v1
        with:
          router: ${{ env.ROUTER }}
          api-key: ${{ secrets.ANTHROPIC_API_KEY }}
          scope: all
          cache-dir: ${{ runner.temp }}/toolshift
