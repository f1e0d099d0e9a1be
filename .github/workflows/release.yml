# Pushing a tag such as v0.3.0 makes every package, and attaches them to a draft release.
# This has been linted with actionlint, and has never been run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The .deb needs a C library no older than the one it was built with, so it is built in Debian 12.
          - { system: debian, runner: ubuntu-24.04, container: "rust:1-bookworm" }
          - { system: windows, runner: ubuntu-24.04 }
          - { system: macos, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install the release of Rust that Cargo.toml names
        run: |
          rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$rust" --profile minimal
          rustup default "$rust"
      - name: Check that the tag is the version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: packaging/${{ matrix.system }}
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: target/packages/*
          if-no-files-found: error

  release:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum riposte* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Riposte ${GITHUB_REF_NAME#v}" \
            --notes "docs/platforms.md says how to install each package." riposte* SHA256SUMS
