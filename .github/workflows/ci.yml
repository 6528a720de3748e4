# Tests every change on three systems, and makes a release from a tag. See docs/internals/releasing.md.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0
  RUSTUP_TOOLCHAIN: 1.96.0

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked

  # The linters, the bindings and the outside programs. The scripts install Debian's packages.
  checks:
    runs-on: ubuntu-latest
    container: node:22-bookworm
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          components: clippy, rustfmt
      - run: .ci/run

  web:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    container: node:22-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: python3 .ci/package.py check-tag "$GITHUB_REF_NAME"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # Firefox refuses a home folder that belongs to another user, as the container's does.
      - run: HOME=/root .ci/release "$RUNNER_TEMP/release" web browsers && cp -r "$RUNNER_TEMP/release" release
      - uses: actions/upload-artifact@v5
        with:
          name: release-web
          path: release/pentachess*

  program:
    needs: web
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, build: zigbuild, glibc: ".2.17" }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, build: zigbuild, glibc: ".2.17" }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, build: build }
          - { os: macos-latest, target: aarch64-apple-darwin, build: build }
    runs-on: ${{ matrix.os }}
    env:
      CARGO_PROFILE_RELEASE_STRIP: true
      # Otherwise the program needs Visual C++'s DLLs.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v6
        with:
          name: release-web
          path: release
      - run: rustup toolchain install --profile minimal
      - run: pip install -r tests/release/requirements.txt
      - run: cargo ${{ matrix.build }} --locked --release --target ${{ matrix.target }}${{ matrix.glibc }}
      - run: |
          archive=$(python .ci/package.py archive release ${{ matrix.target }} | tr -d '\r')
          pytest tests/release/test_archive.py --file="$archive"
      - uses: actions/upload-artifact@v5
        with:
          name: release-${{ matrix.target }}
          path: release/pentachess-*-*64.*

  python:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install --profile minimal
      - if: matrix.os == 'ubuntu-latest'
        uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --manifest-path bindings/python/Cargo.toml --out release
      - run: python .ci/package.py wheel-notices
      - uses: PyO3/maturin-action@v1
        with:
          manylinux: "2014"
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          args: --locked --manifest-path bindings/python/Cargo.toml --out release
      - run: |
          pip install pytest
          export CARGO_TARGET_DIR=$RUNNER_TEMP/target
          for file in release/*; do pytest tests/release/test_python.py --file="$file"; done
      - uses: actions/upload-artifact@v5
        with:
          name: release-python-${{ matrix.os }}
          path: release

  publish:
    needs: [test, checks, program, python]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v6
        with:
          pattern: release-*
          merge-multiple: true
          path: release
      - run: python3 .ci/package.py checksums release
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md release/*
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    needs: publish
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: release-web
      - run: unzip -q pentachess-*-site.zip && mv pentachess-*-site site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
