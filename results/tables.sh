#!/usr/bin/env bash
# Regenerates the tables of docs/winnability.md. Run it from the project's root, with boardsift on
# the PATH. It keeps its runs in results/runs/tables, and goes on from them if it is run again.
set -euo pipefail
runs=results/runs/tables

survey() {
  boardsift survey "${@:2}" --seed 1 --no-verdicts --resume --out "$runs/$1" >&2
}

# The rows of a run's summary in the groups that match $2, each after the label $3.
rows() {
  awk -F, -v OFS=, -v groups="^($2)$" -v label="$3" '$2 ~ groups { $1 = label; print }' "$runs/$1/summary.csv"
}

columns=group,value,verdict,count,total,share,low,high

{
  echo "family,phones,$columns"
  for family in scatter maze; do
    for phones in 1 2 3 4; do
      survey "$family/$phones" matrix --family "$family" --walls 32-56 --phones "$phones" --count 25e6
      rows "$family/$phones" walls "$family,$phones"
    done
  done
  survey default matrix --count 1e8
  rows default all scatter,1-4
} > results/matrix.csv

# The chart is the heat map of the pooled scatter runs' page.
boardsift report "$runs/scatter" --force --out "$runs/pooled" >&2
{
  echo '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 -24 440 294" width="550" font-family="sans-serif" font-size="13">'
  echo '<rect y="-24" width="440" height="294" fill="#fff"/>'
  echo '<text x="220" y="-4" text-anchor="middle" font-weight="bold">Share of scatter boards with an escape</text>'
  tr -d '\n' < "$runs/pooled/report.html" | sed 's/.*<svg class="chart"[^>]*>//; s/<\/svg>.*//; s/<title>[^<]*<\/title>//g'
  echo '</svg>'
} > results/escape.svg

{
  echo "deals,$columns"
  for side in 2 3 4 5 6 7 8 9 10; do
    survey "contest-$side" lianliankan --rows "$side" --cols "$side-10" --copies 2 --count $(((11 - side) * 1000000))
    rows "contest-$side" size "full with 4 kinds"
  done
} > results/contest.csv

# Each preset's size, its gravity, and the number of deals.
{
  echo "preset,gravity,$columns"
  while read -r size gravity count; do
    survey "$size-$gravity" lianliankan --preset "shisen-$size" --gravity "$gravity" --count "$count" --budget 2e6
    rows "$size-$gravity" all "shisen-$size,$gravity"
  done <<'END'
6x14 none 200000
8x18 none 300000
12x24 none 30000
14x26 none 30000
16x30 none 30000
6x14 down 100000
8x18 down 30000
12x24 down 4000
14x26 down 4000
16x30 down 4000
END
} > results/presets.csv

# Stages 3 and 5 are the mirror images of 2 and 4, so their figures are the same.
{
  echo "stage,stuck,shuffles,$columns"
  while read -r stage count games; do
    survey "onet-$stage" lianliankan --preset "onet-$stage" --count "$count" --games "$games" --budget 3e6
    played=$(grep -o 'stuck in [^ ]*% of [^ ]* games, with [^ ]*' "$runs/onet-$stage/report.html" | cut -d ' ' -f 3,8 | tr ' ' ,)
    rows "onet-$stage" all "$stage,$played"
  done <<'END'
1 100000 1
2 4000 5
4 1000 20
6 2000 10
7 1000 20
END
} > results/onet.csv
