# Copy this file to .github/workflows/. Put the owner of the sharkfuzz repository that you use in the
# place of OWNER, and name your problem and programs.
name: sharkfuzz

on: [push, pull_request]

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
      - uses: OWNER/sharkfuzz@main
        with:
          problem: baby-shark
          programs: submissions
          # The shards need one seed, and each run of the workflow gets another.
          flags: >-
            --seed ${{ github.run_number }} --cases 40000
            --shard ${{ matrix.shard }}/${{ strategy.job-total }}
