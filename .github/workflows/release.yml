name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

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
        # Linux is built on the oldest runner, since a binary needs the glibc that it was linked against.
        include:
          - { platform: linux-x64, runner: ubuntu-22.04 }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2022, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: rustup default stable && rustup update stable --no-self-update
      - run: node plugin/pack.mjs
      - run: cargo build --release --locked
      - name: Judge an event through the addon and through the binary
        run: |
          event='{"tool":"bash","command":"grep x f","exitCode":1,"stdout":"","stderr":""}'
          echo "$event" | node plugin/lib/policy.js eval | grep '"verdict":"benign"'
          echo "$event" | target/release/policy eval | grep '"verdict":"benign"'
      - run: tar -czf policy-${{ matrix.platform }}.tar.gz LICENSE -C target/release policy${{ matrix.suffix }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: |
            policy-*.tar.gz
            plugin/native/*.node

  release:
    needs: build
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: rustup default stable && rustup update stable --no-self-update
      - name: Pack one tarball with every platform's addon
        run: node plugin/pack.mjs
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes plugin/*.tgz policy-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
