# On a tag, builds an archive for each system and for the web, and attaches them to a draft release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The binary needs the C library of the system that builds it. docs/building.md names it.
          - { name: linux-x86_64, os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { name: windows-x86_64, os: windows-latest, target: x86_64-pc-windows-msvc, ending: .exe }
          - { name: macos-arm64, os: macos-latest, target: aarch64-apple-darwin }
          - { name: web, os: ubuntu-latest, target: wasm32-unknown-unknown }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      ENDING: ${{ matrix.ending }}
      # Without this, the Windows program needs VCRUNTIME140.dll.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      FOLDER: glyphcade-${{ github.ref_name }}-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v5
      - run: |
          rustup toolchain install 1.95.0 --profile minimal --target "$TARGET"
          rustup default 1.95.0
      - if: matrix.name != 'web'
        run: |
          cargo build --release --locked --target "$TARGET"
          mkdir "$FOLDER"
          cp -R "target/$TARGET/release/glyphcade$ENDING" README.md docs "$FOLDER"
          scripts/licences "$TARGET" >"$FOLDER/LICENCES.txt"
      - if: matrix.name == 'web'
        run: |
          cargo install wasm-bindgen-cli --debug --version "$(web/bindgen-version)"
          web/build "$FOLDER"
      - run: |
          cp LICENSE-MIT LICENSE-APACHE "$FOLDER"
          mkdir archives
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$FOLDER.zip" "$FOLDER"
          else
            tar czf "archives/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: archives/*

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: archives
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" archives/* --draft --verify-tag --generate-notes
