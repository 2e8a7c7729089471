# Builds and tests the wheels. For a tag such as v1.2.0, it attaches them to that tag's release.
name: Wheels

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: [.github/workflows/wheels.yml, pyproject.toml, setup.py]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:  # each builds for its own processor, so every wheel is tested where it will run
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - run: uvx --from "cibuildwheel>=4.4,<5" cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.runner }}
          path: dist/*.whl
          if-no-files-found: error

  release:
    needs: build
    # One system's failure does not keep the others' wheels from their players.
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: List the pins to lift, which a wheel cannot carry
        shell: python
        run: |
          import pathlib, tomllib
          project = tomllib.loads(pathlib.Path("pyproject.toml").read_text("utf-8"))
          lines = project["tool"]["uv"]["override-dependencies"]
          pathlib.Path("dist/overrides.txt").write_text("\n".join(lines) + "\n", "utf-8")
      - name: Attach the files
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber dist/*.whl dist/overrides.txt
