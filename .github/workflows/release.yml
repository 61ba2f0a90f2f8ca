# A tag such as v0.1.0 becomes a release with an archive for each system, a Debian package and the web player.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  web-player:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: packaging/web
      - uses: actions/upload-artifact@v4
        with:
          name: web-player
          path: target/web/web-player.html

  archives:
    needs: web-player
    strategy:
      matrix:
        include:
          # The oldest system, so that its C library is old enough for the others.
          - { system: ubuntu-22.04, binary: editor }
          - { system: macos-latest, binary: editor }
          - { system: windows-latest, binary: editor.exe }
    runs-on: ${{ matrix.system }}
    env:
      BINARY: target/release/${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: web-player
          path: target/web
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y dpkg-dev libudev-dev
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --release --locked --features gamepads
      - run: packaging/archive "$BINARY"
      - if: runner.os == 'Linux'
        run: DEBFULLNAME=$GITHUB_ACTOR DEBEMAIL=$GITHUB_ACTOR@users.noreply.github.com packaging/deb "$BINARY"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/dist/*

  publish:
    needs: [test, archives]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" files/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
