name: Test and package

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      # With micromamba, npm test fetches code-server. On the other systems it downloads VS Code.
      # Every runner comes with Chrome.
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - run: npm test
      - run: npm run package
      - run: npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: tautline-${{ matrix.os }}
          path: |
            *.vsix
            *.tgz
