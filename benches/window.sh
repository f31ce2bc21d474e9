#!/usr/bin/env bash
# The window's figures in docs/performance.md. It needs Linux, and the packages that .ci/run installs.
#   cargo build --release && xvfb-run -s '-screen 0 1920x1080x24' benches/window.sh
set -euo pipefail
# Leaves a core to the game, which a software GPU would not.
export LP_NUM_THREADS=1
binary=${1:-target/release/glyphcade}
work=$(mktemp -d)
openbox >/dev/null 2>&1 &
manager=$!
trap 'kill $manager ${game:-} 2>/dev/null; rm -rf "$work"' EXIT
until xdotool get_num_desktops >/dev/null 2>&1; do sleep 0.1; done

field() { grep -o "\"$1\":[0-9]*" | cut -d: -f2; }
median() { sort -n | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] " (slowest " all[NR] ")" }'; }
first_swap() { grep -o '"legal":\["[^"]*' | cut -d'"' -f4; }
ticks() { awk '{ print $14 + $15 }' "/proc/$game/stat"; }
size() { echo "$(awk '/VmRSS/ { print int($2 / 1024) }' "/proc/$game/status") MB, $(tail -1 "$work/log" | field entities) entities"; }
settle() { local lines=; until [ "$lines" = "$(wc -l <"$work/log")" ]; do lines=$(wc -l <"$work/log"); sleep 1; done; }
open() {
  "$binary" candy --seed 1 --stats --data-dir "$work/data" "$@" 2>"$work/log" &
  game=$!
  window=$(xdotool search --sync --onlyvisible --name 'Glyphcade \| Candy')
  xdotool windowactivate --sync "$window"
  settle
}
# Prints the main schedule's cost over the frames that these keys change.
frames() {
  local before
  before=$(wc -l <"$work/log")
  xdotool key --delay 150 "$@"
  settle
  tail -n +$((before + 1)) "$work/log" | grep -v '"rows_laid_out":0' | field main_schedule_us | median
}
# Plays the first legal swap of seed 1, and prints the cost of its frames and how often they came.
animate() {
  local swap before
  xdotool type $':new 1\r'
  swap=$("$binary" candy --seed 1 --size "$1" --json </dev/null | first_swap)
  xdotool type ":$swap"
  settle
  before=$(wc -l <"$work/log")
  echo "$1 animated move, shapes, main schedule in us: $(frames Return)"
  tail -n +$((before + 1)) "$work/log" | field at_ms |
    awk 'NR == 1 { first = $1 } END { print "  frames a second: " int((NR - 1) * 1000 / ($1 - first)) }'
}

open --size 26x26 --target 1000000000 --moves 1000
echo "start-up, ms to the end of the first drawn frame: $(field at_ms <"$work/log" | sed -n 2p)"
before=$(ticks)
sleep 20
echo "idle for 20 s: $(($(ticks) - before)) of $((20 * $(getconf CLK_TCK))) clock ticks"
walk=$(for _ in $(seq 24); do echo Down Right; done)
# shellcheck disable=SC2086
echo "26x26 cursor move, plain, main schedule in us: $(frames $walk)"
xdotool key t t t
settle
walk=${walk//Down/Up}
# shellcheck disable=SC2086
echo "26x26 cursor move, shapes, main schedule in us: $(frames ${walk//Right/Left})"
animate 26x26
for round in 1 2 3; do
  for _ in $(seq 20); do
    for width in 640 900 1200 1500 1900; do xdotool windowsize "$window" $width $((width * 9 / 16 + 120)) sleep 0.2; done
  done
  settle
  echo "after $((round * 100)) resizes: $(size)"
done
xdotool key q
wait $game

open --target 1000000000 --moves 1000
animate 9x9
xdotool key q
wait $game

open --target 1 --moves 1
for round in 1 2 3 4; do
  # Each game is one move: the first legal swap that the same seed gives a script.
  for seed in $(seq $((round * 250 - 249)) $((round * 250))); do
    swap=$("$binary" candy --seed "$seed" --json </dev/null | first_swap)
    xdotool type --delay 0 ":new $seed"$'\r'":$swap"$'\r'
  done
  settle
  echo "after $(wc -l <"$work/data/scores.jsonl") games: $(size)"
done
