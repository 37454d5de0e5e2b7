# Checked with actionlint, but never run on GitHub. The tests have passed only on Debian with
# Node 20. The test under Wine is left to .ci/run.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: npm test
      - run: npm run test:hosts
        env:
          CONFORMANCE_HOSTS: G1,G3
      - run: npm run lint
      - run: npm run typecheck
      # The runner's image brings the browser.
      - name: Install MariaDB and Chinese fonts
        run: sudo apt-get update && sudo apt-get install -y mariadb-server fonts-noto-cjk
      - run: npm run test:browser
      - run: npm run test:slow
      - run: npm run test:install

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: npm run setup
      - run: npm run typecheck
      - name: Start the command, and load an example
        run: node packages/cli/bin/agentdir.js check agents/dicey
      - name: Run the example's tests, with its code in the sandbox
        run: node packages/cli/bin/agentdir.js test agents/dicey
      # Some quick specs make symbolic links or rely on POSIX permissions, and none has run on
      # Windows, so a failure here is shown but does not fail the job. The slow, browser and install
      # suites are left out: they stop bots with POSIX signals, and some read /proc or need MariaDB.
      - run: npm test
        continue-on-error: true
