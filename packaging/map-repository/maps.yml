# Checks the maps of every pull request. Copy it to .github/workflows/, and set two repository variables:
# DOPPELFORGE_GIT, the URL to build Doppelforge from, and DOPPELFORGE_REV, the commit or tag to build.
name: Maps

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  maps:
    runs-on: ubuntu-latest
    env:
      SOURCE: ${{ vars.DOPPELFORGE_GIT }}
      REVISION: ${{ vars.DOPPELFORGE_REV }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          lfs: true

      - uses: actions/cache/restore@v4
        id: cache
        with:
          path: ~/doppelforge
          key: doppelforge-${{ runner.os }}-${{ vars.DOPPELFORGE_REV }}

      - name: Build Doppelforge without its windows
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          cargo install --git "${SOURCE:?set DOPPELFORGE_GIT}" --rev "${REVISION:?set DOPPELFORGE_REV}" \
            --locked --no-default-features --root ~/doppelforge doppelforge
          mv ~/doppelforge/bin/editor ~/doppelforge/bin/doppelforge

      # Saved at once: the usual cache step saves only after a job that passed.
      - uses: actions/cache/save@v4
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ~/doppelforge
          key: ${{ steps.cache.outputs.cache-primary-key }}

      - name: Put it on the path
        run: echo ~/doppelforge/bin >> "$GITHUB_PATH"

      - name: Say what changed
        if: github.event_name == 'pull_request'
        # Indenting makes it a block of code, so that names in the maps stay text.
        run: |
          doppelforge git-setup
          git diff HEAD^ HEAD -- maps | tr -d '\r' | sed 's/^/    /' >> "$GITHUB_STEP_SUMMARY"

      - name: Validate
        run: doppelforge validate maps --format github

      - name: Let bots play
        run: doppelforge simulate maps --seed 1
