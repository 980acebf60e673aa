# Copy this file to .github/workflows/, and set the three values under `env`.
name: sharkfuzz

on: [push, pull_request]

permissions:
  contents: read

env:
  # The git URL from which you installed sharkfuzz.
  SHARKFUZZ_GIT: ${{ vars.SHARKFUZZ_GIT }}
  # A built-in problem, or the path of a problem file.
  PROBLEM: baby-shark
  # Every source file in this folder is tested.
  SUBMISSIONS: submissions

jobs:
  fuzz:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/sharkfuzz
          # Raise the number to update.
          key: sharkfuzz-1-${{ runner.os }}-${{ runner.arch }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$SHARKFUZZ_GIT" sharkfuzz
      # The shards need one seed, and each run of the workflow gets another.
      - run: >-
          sharkfuzz run "$PROBLEM" "$SUBMISSIONS" --seed "$GITHUB_RUN_NUMBER" --cases 40000
          --shard ${{ matrix.shard }}/${{ strategy.job-total }}
          --junit sharkfuzz-out/junit.xml --html sharkfuzz-out/report.html
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: failures-${{ matrix.shard }}
          path: sharkfuzz-out
