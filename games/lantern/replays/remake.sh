#!/usr/bin/env bash
# Records the bot's way through the game again, after a change to the game or the engine has made the old one diverge.
set -euo pipefail
cd "$(dirname "$0")/../../.."
script=build/lantern.script

./dev build lantern lantern_script
./dev exec build/release/games/lantern/lantern_script build/release/games/lantern/assets.pak >"$script"
./dev exec lantern --headless --script "$script" --ticks "$(tail -n 1 "$script" | cut -c 3-)" \
    --record games/lantern/replays/to_the_end.replay
