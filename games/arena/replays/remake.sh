#!/usr/bin/env bash
# Records the bot afresh, after a change to the game or the engine: ./dev build && ./dev exec games/arena/replays/remake.sh
# It keeps the first seed in which the bot's first game gets past wave 5, and stops soon after that.
set -euo pipefail
cd "$(dirname "$0")"
state=$(mktemp)
trap 'rm -f "$state"' EXIT

for seed in {1..20}; do
    for ticks in {6000..12000..600}; do
        play=(arena --headless --bot --seed "$seed" --ticks "$ticks")
        if [[ $("${play[@]}" --dump-state "$state" 2>&1) == *"game over"* ]]; then break; fi
        if grep -q '"number": 6' "$state"; then
            "${play[@]}" --keyframes 0 --record first_boss.replay
            exit
        fi
    done
done
echo "error: the bot beat no boss in 20 games; make the first waves easier" >&2
exit 1
