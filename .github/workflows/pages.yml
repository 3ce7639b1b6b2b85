name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      # With CI set, the script would insist on actionlint, which the Test workflow installs and runs.
      - run: env -u CI scripts/lint
      - run: scripts/test tests/engine

  build:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - id: pages
        uses: actions/configure-pages@v6
      - run: pip install --constraint constraints.txt ".[dev]"
      - name: Build
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
          OPTIONS: ${{ vars.SHUTBOX_OPTIONS }}
        run: |
          read -ra options <<< "$OPTIONS"
          shutbox build --base-url "$BASE_URL" "${options[@]}"
      - name: Compare this very build's baked views with the engine's
        run: SHUTBOX_BUILD=dist pytest tests/site/test_baked_turn.py::test_the_build_agrees_with_the_engine_on_generated_seatings
      - name: Play this very build in the runner's Chrome
        run: SHUTBOX_BUILD=dist pytest tests/end_to_end/test_release.py
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  publish:
    needs: [check, build]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
