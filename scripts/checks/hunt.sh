# shellcheck shell=bash
# The body of `./dev check hunt [NAME...]`: `rondo hunt` as a user runs it, on the planted bugs of tests/hunt/planted, on a
# new project, and on Rondo's own games. A NAME is a planted game, `project` or `games`. The findings stay in build/hunt/found.

need play software-gpu test quick hunt
activate
make_targets release rondo_installed
rondo=${build:?}/bin/rondo
found=${root:?}/build/hunt/found

# What each planted game's report must say.
declare -A planted=(
    [cavern]='an index is out of range' [cheat]='^hang: a tick does not end' [cliffs]='^Cliffs.glory is NaN'
    [combination]='^sanitiser: Division by zero' [forge]='^sanitiser: heap-use-after-free' [garden]='^Garden.drops grows without end'
    [keypad]='an exception that nothing caught' [maze]='^assertion failed: there is no level' [meeting]='a copy of it differ: Meeting.greeting'
    [safe]='a null pointer' [snake]='the stack overflowed' [terminal]="there is no sprite 'treasure'" [tower]='the roof does not fit'
    [town]='as it is drawn' [warehouse]='a reloaded save of it differ: Warehouse.bonus')

# fails_with PATTERN COMMAND...
fails_with() {
    local output status=0
    output=$("${@:2}" 2>&1) || status=$?
    if ((status == 0)) || ! grep -q -- "$1" <<<"$output"; then die "${*:2}: did not fail with '$1':"$'\n'"$output"; fi
}

# The limit is in ticks, and there is one job, so that a slow machine has the same result.
hunt_planted() {
    local hunt=("$rondo" hunt "$root" --game planted) shortest=$root/tests/hunt/planted/shortest/$1.txt pace lines fewest
    rm -rf "${found:?}/$1"
    fails_with ' faults=1 ' "${hunt[@]}" --ticks 12000000 --jobs 1 --first -o "$found/$1" -- --bug "$1"
    local reports=("$found/$1"/*/report.txt)
    local finding=${reports[0]%/*} program=$root/build/hunt/games/planted/planted
    grep -q -- "${planted[$1]}" "$finding/report.txt" || die "$finding/report.txt: does not say '${planted[$1]}'"
    [[ -s $finding/run.replay && -s $finding/last.png ]] || die "$finding: lacks its recording or its picture"
    fails_with "${planted[$1]}" "${hunt[@]}" --play "$finding"
    fails_with "${planted[$1]}" "${hunt[@]}" --play "$shortest" -- --bug "$1"

    lines=$(wc -l <"$finding/script.txt") fewest=$(wc -l <"$shortest")
    echo "$1: found, in $lines lines; the shortest known has $fewest"
    ((lines <= 2 * fewest)) || die "$finding/script.txt: has more than twice the lines of $shortest"
    [[ -z ${short?} ]] || return 0
    for pace in 1 12; do
        [[ $("$program" --bug "$1" --headless --ticks 1000000 --random "$pace" 2>&1) == 'tick=1000000 hash='???????????????? ]] ||
            die "$1: random input gets to its bug, so it proves nothing"
    done
}

hunt_project() {
    local project=$found/Zoë\ hunts main
    rm -rf "$project"
    "$rondo" new "$project"
    "$rondo" test "$project" -- -L hunt

    main=$project/src/main.cpp
    sed -i 's/score += 1;/score += std::vector{1, 1, 1}[score];/' "$main"
    fails_with 'an index is out of range.*src/main.cpp:' "$rondo" hunt "$project" --ticks 3000000 --first -o "$project/tests/findings"
    fails_with 'finding.*Failed' "$rondo" test "$project" -- -R finding
    sed -i 's/std::vector{1, 1, 1}\[score\]/1/' "$main"
    "$rondo" test "$project" -- -R finding

    echo 'this is no C++' >>"$main"
    fails_with 'did not build' "$rondo" hunt "$project" -o "$project/out"
}

hunt_games() {
    local game
    "$rondo" hunt "$root/games/lantern" --seconds 600 --reach 'Level.place == "maps/cave"' -o "$found/lantern"
    "$rondo" hunt "$root/games/arena" --seconds 600 --reach 'Playing.mode == campaign && Playing.waves.number == 5' -o "$found/arena"
    while read -r game; do
        [[ $game == planted ]] || "$rondo" hunt "$root" --game "$game" --seconds 20 -o "$found/$game" </dev/null
    done <<<"$(<"$root/build/hunt/games.txt")"
}

if (($# == 0)) && [[ -n ${short?} ]]; then
    set -- combination forge keypad terminal garden project
    leave_out "ten of the planted bugs, the random input that misses them, and Rondo's own games"
elif (($# == 0)); then
    mapfile -t names < <(printf '%s\n' "${!planted[@]}" | sort)
    set -- "${names[@]}" project games
fi
for name in "$@"; do
    if [[ $name == project || $name == games ]]; then
        "hunt_$name"
    else
        [[ -n ${planted[$name]:-} ]] || misuse "there is no planted game '$name'; there are: ${!planted[*]}"
        hunt_planted "$name"
    fi
done
