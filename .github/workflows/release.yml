# Publishing the release v1.2.3 moves v1, the tag that workflows name.
name: Release
on:
  release: { types: [released] }
permissions: { contents: write }
concurrency: release
jobs:
  major-tag:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with: { fetch-depth: 0 }
      - name: Move the major tag
        env:
          TAG: ${{ github.event.release.tag_name }}
        run: |
          version=$(node -p "require('./package.json').version")
          if [ "$TAG" != "v$version" ] || [ ! -f dist/action.js ]; then
            echo "::error::A release needs a committed dist/, and a tag that matches package.json (v$version)."
            exit 1
          fi
          major=${TAG%%.*}
          # A patch for an older minor version must not move the tag back.
          newest=$(git tag --list "$major.*" --sort=version:refname | grep -v -e - | tail -n 1)
          git push --force origin "$(git rev-parse "$newest^{commit}"):refs/tags/$major"
