name: Longest Rising Run
