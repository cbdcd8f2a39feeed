name: CI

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
        os: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci
      # With the binary there, the end-to-end tests drive Electron.
      - run: npx install-electron
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes tmux xvfb
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24' npm test
      - if: runner.os == 'macOS'
        run: |
          brew install tmux
          npm test
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-results-${{ matrix.os }}
          path: test-results

  # Most tests start their programs through a POSIX shell, so Windows runs the ones that need none.
  test-windows:
    runs-on: windows-2025
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci
      - run: npx install-electron
      - run: npx playwright test e2e/life-cycle.spec.ts e2e/desktop.spec.ts --grep-invert "login shell|quitting"

  installers:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            team: sudo apt-get install --yes ./dist/*.deb && team
          - os: macos-15
            team: dist/mac*/Bullpen.app/Contents/Resources/bin/team
          - os: windows-2025
            team: dist/win-unpacked/resources/bin/team.cmd
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm run dist
      - uses: actions/upload-artifact@v4
        with:
          name: bullpen-${{ matrix.os }}
          path: |
            dist/*.deb
            dist/*.dmg
            dist/*.exe
      - name: Run the demo to its CSV on the app's own runtime
        shell: bash
        run: ${{ matrix.team }} demo --headless --fast --wait
