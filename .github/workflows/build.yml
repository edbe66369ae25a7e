name: Build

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

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: Pin Rust, so that a new lint can't hold up a release
        run: |
          rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt
          rustup override set 1.95.0
      - run: .ci/run tools lint_rust lint_python test_scripts

  oldest-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: Take the rust-version of Cargo.toml
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal
          rustup override set "$version"
      - run: cargo check --locked --all-targets --all-features
      - run: cargo test --locked --no-default-features

  install:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          # Cargo can't install from a shallow clone.
          fetch-depth: 0
      - run: .ci/run install install_wheel other_installs install_from_package

  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, asset: banyan-linux-x86-64, rustflags: "" }
          - { os: macos-latest, asset: banyan-macos-arm64, rustflags: "" }
          # The static runtime spares users the Visual C++ DLLs.
          - { os: windows-latest, asset: banyan-windows-x86-64, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    env:
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v6
      - run: cargo test --locked --all-features
      - run: cargo build --release --locked
      - run: target/release/banyan bench
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.asset }}
          path: target/release/banyan${{ runner.os == 'Windows' && '.exe' || '' }}
          if-no-files-found: error

  # Also without a tag, so that a dependency under an unknown licence shows before a release.
  archives:
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          pattern: banyan-*
          path: binaries
      - run: cargo install --locked --features cli cargo-about@0.9.3
      - run: .ci/release/archives archives binaries/*/*
      - uses: actions/upload-artifact@v7
        with:
          name: archives
          path: archives

  wheels:
    needs: archives
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, rustflags: "" }
          - { os: macos-latest, rustflags: "" }
          - { os: windows-latest, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    env:
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v8
        with:
          name: archives
          path: archives
      - run: cp archives/LICENSES.txt .
      - run: python -m pip install --constraint .ci/requirements.txt chess maturin
      - run: maturin build --release --out wheels
      - run: python -m pip install wheels/*.whl
      - run: python .ci/wheel_game.py
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: wheels
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [lint, oldest-rust, install, archives, wheels]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: archives
          path: archives
      - uses: actions/download-artifact@v8
        with:
          pattern: wheel-*
          merge-multiple: true
          path: wheels
      - run: gh release create "$GITHUB_REF_NAME" archives/* wheels/* --repo "$GITHUB_REPOSITORY" --notes "$NOTES"
        env:
          GH_TOKEN: ${{ github.token }}
          NOTES: These programs include Syzygy probing and are under the GPL-3.0, whose text is in each archive and wheel. The source is attached.
