# Builds the students' site, and publishes it on GitHub Pages.
#
# As it stands, it publishes the project's own lessons. To publish your edition, copy this file to
# .github/workflows/pages.yml in the repository that holds your folder, and fill in the settings.
# In either case, choose "GitHub Actions" under Settings > Pages > Source.
name: Publish the site

env:
  PROJECT: "" # the public repository that you got the project from, as owner/name
  EDITION: "" # your folder in this repository, such as our-course, or . for the whole of it
  # Fill these in to freeze a term. Left empty, each build takes the newest of everything.
  VERSION: "" # a tag or a full commit hash of the project
  FROZEN_ON: "" # a date, such as 2026-09-01. No package that came out later is used

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - name: Fetch the project
        uses: actions/checkout@v5
        with:
          repository: ${{ env.PROJECT || github.repository }}
          ref: ${{ env.VERSION }}
          path: project
          persist-credentials: false
      - name: Fetch the edition
        if: env.EDITION
        uses: actions/checkout@v5
        with:
          path: teacher
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: "20"
      - name: Build the site
        run: |
          if [ ! -f project/run.py ]; then
            echo "Set PROJECT and EDITION, at the top of .github/workflows/pages.yml."
            exit 1
          fi
          if [ -n "$FROZEN_ON" ]; then
            moment="${FROZEN_ON}T00:00:00Z"
            export UV_EXCLUDE_NEWER="$moment" PIP_UPLOADED_PRIOR_TO="$moment" NPM_CONFIG_BEFORE="$moment"
          fi
          python project/run.py book ${EDITION:+--from "teacher/$EDITION"}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: project/site

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v4
