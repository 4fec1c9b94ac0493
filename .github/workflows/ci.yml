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

jobs:
  # Only Linux has all of the judges.
  everything:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  platform:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-22.04, name: linux-x86_64 }
          - { system: windows-latest, name: windows-x86_64 }
          - { system: macos-latest, name: macos-aarch64 }
    runs-on: ${{ matrix.system }}
    env:
      NAME: argot-${{ matrix.name }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Test what needs no judge
        run: cargo test --locked -p argotc --lib && cargo test --locked -p argotc --doc
      - run: cargo build --locked --release && cargo build --locked --release -p argot-slang
      - name: Install
        run: |
          cmake -S crates/argot-slang -B target/package
          cmake --install target/package --prefix "$NAME" --config Release
          cp LICENSE-* README.md "$NAME"
      - name: Test the installed library
        run: |
          python -m pip install --no-deps --target target/wheel slangpy==0.43.1
          cmake -S crates/argot-slang/tests -B target/libslang-tests -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_PREFIX_PATH="$GITHUB_WORKSPACE/$NAME" \
            -DSLANG_INCLUDE_DIR="$GITHUB_WORKSPACE/target/wheel/slangpy/include"
          cmake --build target/libslang-tests --config Release
          ctest --test-dir target/libslang-tests --build-config Release --output-on-failure
      - run: cmake -E tar czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.tar.gz

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [everything, platform]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
