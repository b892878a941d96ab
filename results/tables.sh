#!/usr/bin/env bash
# Regenerates the tables and figures of docs/winnability.md. Run it from the project's root, with boardsift
# on the PATH. It keeps its runs in results/runs/tables, and goes on from them if it is run again.
set -euo pipefail
runs=results/runs/tables

survey() {
  boardsift survey "${@:2}" --seed 1 --no-verdicts --resume --out "$runs/$1" >&2
}

# The conditions of some runs, which vary the same names, as one table.
conditions() {
  (cd "$runs" && awk 'FNR > 1 || NR == 1' "${@/%//conditions.csv}")
}

survey default matrix --count 1e8
grep -E '^game,|,all,' "$runs/default/summary.csv" > results/matrix-default.csv
survey matrix matrix --vary walls=32-56 --vary phones=1-4 --vary family=scatter,maze --count 1e6
conditions matrix > results/matrix.csv
cp "$runs/matrix/figures/escape-by-walls-phones-family.svg" results/escape.svg

survey contest lianliankan --copies 2 --vary cols=2-10 --vary rows=2-10 --count 1e6
conditions contest > results/contest.csv
cp "$runs/contest/figures/no-by-cols-rows.svg" results/contest.svg

survey kinds lianliankan --cols 10 --copies 2 --outside --vary kinds=10-50:2 --vary rows=6-10 --count 2000
conditions kinds > results/kinds.csv
cp "$runs/kinds/figures/yes-by-kinds-rows.svg" results/kinds.svg

survey small --vary preset=shisen-6x14,shisen-8x18 --vary gravity=none,down --count 1e5
survey large --vary preset=shisen-12x24,shisen-14x26,shisen-16x30 --vary gravity=none,down --count 4000
conditions small large > results/presets.csv

# Stages 3 and 5 are the mirror images of 2 and 4, so their figures are the same.
survey onet-still --vary preset=onet-1 --count 1e5 --games 1
survey onet-easy --vary preset=onet-2,onet-6 --count 4000 --games 5
survey onet-hard --vary preset=onet-4,onet-7 --count 1000 --games 20
conditions onet-still onet-easy onet-hard > results/onet.csv
