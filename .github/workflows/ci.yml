name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    name: ${{ matrix.command }} on Node ${{ matrix.node }}
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          - { node: 20, command: .ci/run }
          - { node: 24, command: .ci/run }
          - { node: 22, command: npm run test:install }
    # The runner's own user is not root, and Ubuntu has its browsers only as snaps.
    container:
      image: node:${{ matrix.node }}-bookworm
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v4
      - name: Install PostgreSQL, Chromium and Firefox
        if: matrix.command == '.ci/run'
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update -qq
          apt-get install -y -qq postgresql chromium chromium-headless-shell firefox-esr
      # Firefox will not run as root in a home that another user owns, nor git in such a folder.
      - name: ${{ matrix.command }}
        run: |
          export HOME=/root
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          ${{ matrix.command }}
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ matrix.node }}
          path: test-results
          if-no-files-found: ignore
