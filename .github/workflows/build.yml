name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  lowest-versions:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      UV_PYTHON: "3.11"
      UV_RESOLUTION: lowest-direct
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - name: Test with the oldest libraries that pyproject.toml allows
        run: .ci/run --tests-only

  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs only where glibc is at least as new as its builder's.
        system: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      UV_PYTHON: "3.12"
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7

      - name: Check and test
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: |
          uv run python -m robustlens.photographs
          uv run pytest

      - name: Install the libraries that a Linux build takes along
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: |
          choco install nsis --yes --no-progress
          echo 'C:\Program Files (x86)\NSIS' >>"$GITHUB_PATH"

      - name: Build
        run: >- # with the weights that the tests fetched
          uv run --group bundle python -m installers
          --weights ~/.cache/huggingface/hub/models--facebook--dinov2-small/snapshots/*
      - uses: actions/upload-artifact@v7
        with:
          name: RobustLens-${{ runner.os }}
          path: dist/RobustLens-*
          if-no-files-found: error
