name: Test and package

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      # npm test fetches code-server with micromamba. The runner comes with Chrome.
      - uses: mamba-org/setup-micromamba@v2
      - run: npm test
      - run: npm run package
      - run: npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: tautline
          path: |
            *.vsix
            *.tgz
