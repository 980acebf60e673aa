#!/bin/sh
# Runs a checker in testlib's protocol as an output validator: run INPUT ANSWER FEEDBACK < OUTPUT
# definitions
output=$(mktemp) || exit 1
trap 'rm -f "$output"' EXIT
cat >"$output"
run_program "$1" "$output" "$2" >"$3/judgemessage.txt" 2>&1
case $? in
  0) exit 42 ;;
  # Wrong, in a wrong form, partly right, cut short, or against an assertion.
  1 | 2 | 7 | 8 | 134) exit 43 ;;
  *) exit 1 ;;
esac
