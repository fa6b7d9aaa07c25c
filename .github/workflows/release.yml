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
        # The oldest Ubuntu at hand, because a program needs the C library that it was built with, or a later one.
        system: [ubuntu-22.04, ubuntu-22.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
        include:
          - parts: wheel program
          - system: ubuntu-22.04
            parts: wheel program sdist site npm
    runs-on: ${{ matrix.system }}
    env:
      # The program then needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      CARGO_TARGET_AARCH64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: contains(matrix.parts, 'site')
        run: rustup target add wasm32-unknown-unknown
      - run: cargo xtask dist ${{ matrix.parts }} --tag "$GITHUB_REF_NAME"
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.system }}
          path: target/dist/rookroll-*

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
      - run: sha256sum rookroll-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" rookroll-* SHA256SUMS --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    needs: release
    runs-on: ubuntu-latest
    environment: github-pages
    permissions:
      id-token: write
      pages: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist-ubuntu-22.04
      - run: mkdir _site && tar --extract --file rookroll-*-site.tar.gz --directory _site --strip-components 1
      - uses: actions/upload-pages-artifact@v4
      - uses: actions/deploy-pages@v4

  pypi:
    if: vars.PUBLISH_TO_PYPI == 'true'
    needs: release
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
      - run: mkdir dist && mv rookroll-*.whl "rookroll-${GITHUB_REF_NAME#v}.tar.gz" dist
      - uses: pypa/gh-action-pypi-publish@release/v1
