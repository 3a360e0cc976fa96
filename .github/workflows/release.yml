name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Compile
        run: deno install --quiet --frozen && deno task compile --target ${{ matrix.target }}
      - name: Run the executable on its own platform
        run: |
          dist/jevfetch --version | grep -F "${GITHUB_REF_NAME#v}"
          dist/jevfetch docs/building.md "Which platforms have been run?"
          dist/jg "Where is the browser started?" lib/io
      - name: Name it after its platform
        run: |
          mkdir release
          cp dist/jevfetch${{ matrix.suffix }} release/jevfetch-${{ matrix.target }}${{ matrix.suffix }}
          cp dist/THIRD_PARTY_NOTICES.txt LICENSE release/
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: release/

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release, with checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum jevfetch-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
