name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets --all-features -- -D warnings

  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, asset: banyan-linux-x86-64, suffix: "", rustflags: "" }
          - { os: macos-latest, asset: banyan-macos-arm64, suffix: "", rustflags: "" }
          # The static runtime spares users the Visual C++ DLLs.
          - { os: windows-latest, asset: banyan-windows-x86-64, suffix: .exe, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    env:
      RUSTFLAGS: ${{ matrix.rustflags }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --locked --all-features
      - run: cargo build --release --locked
      - run: target/release/banyan bench
      - run: cp "target/release/banyan${{ matrix.suffix }}" "${{ matrix.asset }}${{ matrix.suffix }}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.asset }}
          path: ${{ matrix.asset }}${{ matrix.suffix }}

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [lint, test]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: binaries
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" binaries/* --repo "$GITHUB_REPOSITORY" --notes "$NOTES"
        env:
          GH_TOKEN: ${{ github.token }}
          NOTES: These binaries include Syzygy probing and are under GPL-3.0. The source is attached.
