# Checks the maps of every pull request. Copy it to .github/workflows/, and set the repository variable
# DOPPELFORGE_RELEASE to the address of a release's Linux archive. To compile Doppelforge instead, set
# DOPPELFORGE_GIT to the URL to build it from, and DOPPELFORGE_REV to the commit or tag.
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
      # The folder that holds the maps.
      MAPS: maps
      RELEASE: ${{ vars.DOPPELFORGE_RELEASE }}
      SOURCE: ${{ vars.DOPPELFORGE_GIT }}
      REVISION: ${{ vars.DOPPELFORGE_REV }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          lfs: true

      - name: Download Doppelforge
        if: env.RELEASE != ''
        shell: bash
        run: |
          mkdir ~/doppelforge
          curl --fail --silent --show-error --location --url "$RELEASE" | tar -xz --strip-components=1 -C ~/doppelforge

      - uses: actions/cache/restore@v4
        id: cache
        if: env.RELEASE == ''
        with:
          path: ~/doppelforge
          key: doppelforge-${{ runner.os }}-${{ vars.DOPPELFORGE_REV }}

      - name: Build Doppelforge without its windows
        if: env.RELEASE == '' && steps.cache.outputs.cache-hit != 'true'
        run: |
          cargo install --git "${SOURCE:?set DOPPELFORGE_RELEASE or DOPPELFORGE_GIT}" --rev "${REVISION:?set DOPPELFORGE_REV}" \
            --locked --no-default-features --root ~/doppelforge doppelforge
          mv ~/doppelforge/bin/editor ~/doppelforge/bin/doppelforge

      # Saved at once: the usual cache step saves only after a job that passed.
      - uses: actions/cache/save@v4
        if: env.RELEASE == '' && steps.cache.outputs.cache-hit != 'true'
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
          git diff HEAD^ HEAD -- "$MAPS" | tr -d '\r' | sed 's/^/    /' >> "$GITHUB_STEP_SUMMARY"

      - name: Validate
        run: doppelforge validate "$MAPS" --format github

      - name: Let bots play
        run: doppelforge simulate "$MAPS" --seed 1
