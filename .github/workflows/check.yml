name: Test and bundle

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        run: distribution/debian-packages.sh && .ci/run
      - if: runner.os != 'Linux'
        run: python run.py test
      - run: python run.py bundle
      - name: Try the bundle
        run: dist/combat-tracker/combat-tracker picture example:crypt build/crypt.png
      - if: runner.os == 'Windows'
        name: Make the installer
        shell: pwsh
        run: |
          choco install innosetup --no-progress
          $version = python -c "import tracker; print(tracker.__version__)"
          iscc "/DVersion=$version" distribution\installer.iss
      - if: runner.os != 'Windows'
        name: Pack it, which keeps links and permissions
        run: |
          cd dist
          if [ -d "Combat Tracker.app" ]; then tar czf combat-tracker.tar.gz "Combat Tracker.app"
          else tar czf combat-tracker.tar.gz combat-tracker; fi
      - uses: actions/upload-artifact@v4
        with:
          name: combat-tracker-${{ runner.os }}
          path: |
            dist/combat-tracker-setup.exe
            dist/combat-tracker.tar.gz

  lowest-versions:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: distribution/debian-packages.sh && distribution/test-lowest.sh
