# shellcheck shell=bash disable=SC2154
# The Windows rig's first part: the package, as a facilitator gets it. `tools/rigs/windows` reads this file.

# As from a terminal in the package's folder.
companion_says() { says cmd /c companion.cmd "$@"; }
holds() { companion_says "${@:2}" >"$out/$1.log" || fail "see $out/$1.log"; }
contents() { find . -type f -printf '%p %s %T@\n' | sort; }
newest_save() { find "$data/saves" -name '*.sqlite' -printf '%f' -quit; }
moves_saved() { companion_says replay "$windows_data\\saves\\$(newest_save)" --json | grep -oP '"moves": \K\d+'; }
# These keys take the game past that number of moves.
moves_past() { xdotool key --delay 1000 "${@:2}" && [ "$(moves_saved)" -gt "$1" ]; }

unzip_into() {
    rm -rf "$1" && mkdir -p "$1"
    unzip -q "$zip" -d "$1"
    cd "$1/De par en par" || exit
}

has_no_python_nor_network() {
    step "this Windows has no Python and no network"
    says cmd /c echo alive | grep -q alive || fail "Wine runs nothing"
    ! says cmd /c python -V >/dev/null || fail "Windows finds a Python"
    [ "$(nsenter --target "$island" --user --net --preserve-credentials ip -o address | grep -vc ' lo ')" = 0 ] ||
        fail "there is a network"
}

package_commands() {
    step "companion.cmd: every module loads; a whole game with phones, its replay, its report and the kit"
    says programa/python.exe 'C:\windows_inside.py' modules >"$out/modules.log" || fail "see $out/modules.log"
    holds package-demo demo --phones --edition corta --players 8 --json
    local demo
    demo="$windows_data\\demos\\$(cd "$data/demos" && echo *.sqlite)"
    holds package-replay replay "$demo" --json
    grep -q '"finished": true' "$out/package-replay.log" || fail "the demo's game did not end"
    [ "$(state_hash "$out/package-demo.log")" = "$(state_hash "$out/package-replay.log" || echo none)" ] ||
        fail "the demo's save does not replay to the same state"
    holds package-report report "$demo" "$windows_home\\Reporte de Ángel.pdf" --no-names
    holds package-document report "$demo" "$windows_home\\Reporte de Ángel.docx"
    holds package-compare compare "$demo" 'C:\Partidas de antes' --out "$windows_home\\Comparación.xlsx"
    holds package-kit print-kit "$windows_home\\Kit.pdf"
    holds package-simulate simulate --games 2
    mv "$home"/*.{pdf,docx,xlsx} "$out"

    step "a photo of 32 dice is read"
    says programa/python.exe 'C:\windows_inside.py' photo "$windows_home\\Tirada de Ángel.jpg" >"$out/dice.log" ||
        fail "see $out/dice.log"
    mv "$home/Tirada de Ángel.jpg" "$out"
}

package_play() {
    step "a double click on Jugar.exe, and real keys"
    wine start Jugar.exe >/dev/null 2>&1
    within 120 shows_game || fail "Jugar.exe gave no game"
    picture package-start
    xdotool mousemove 640 10
    within 90 starts_game || fail "Enter began no game"
    local begun
    begun=$(moves_saved)
    # A first key skips the moment that opens a game. Then the opening throw: eight dice a family.
    xdotool key Return sleep 3 type --delay 200 66666666123451231234512312345123
    within 120 moves_past "$begun" Return || fail "the keys made no move"
    picture package-playing

    step "a second double click says that the game is open"
    wine start Jugar.exe >/dev/null 2>&1
    within 60 has_window ': aviso$' || fail "the second game said nothing"
    sleep 1 && picture package-twice
    switch_off
}

package_on_a_stick() {
    step "with that folder deleted, another on a USB stick opens its game"
    local moves
    moves=$(moves_saved)
    unzip_into "$WINEPREFIX/stick/Versión nueva"
    rm -r "$home/Mis juegos (año 2)"
    ln -sfn "$WINEPREFIX/stick" "$WINEPREFIX/dosdevices/e:"
    switch_off
    wine start Jugar.exe --resume >/dev/null 2>&1
    within 120 shows_game || fail "Jugar.exe gave no game from the stick"
    xdotool mousemove 640 10
    # A buzz, a Desafío and its rival.
    within 120 moves_past "$moves" Return q 1 2 || fail "the older folder's game did not go on"
    picture package-resumed
    switch_off
    ! grep -E ' (ERROR|CRITICAL) ' "$data/companion.log" || fail "see $data/companion.log"

    step "Jugar.exe alone, as when it is opened inside the ZIP, says what to do"
    mkdir -p "$home/Temp" && cp Jugar.exe "$home/Temp" && cd "$home/Temp" || exit
    wine start Jugar.exe >/dev/null 2>&1
    within 60 has_window '^De par en par' || fail "Jugar.exe said nothing"
    sleep 1 && picture package-not-extracted
}

try_package() {
    local disk=$WINEPREFIX/drive_c before
    local home="$disk/users/Ángel Peña" windows_home='C:\users\Ángel Peña'
    local data="$home/AppData/Local/de-par-en-par" windows_data="$windows_home\\AppData\\Local\\de-par-en-par"
    rm -rf "$data" "$disk/Partidas de antes"
    cp "$repo/tools/rigs/windows_inside.py" "$disk"
    mkdir "$disk/Partidas de antes" && cp "$repo"/tests/table/format_*/*.sqlite "$disk/Partidas de antes"
    unzip_into "$home/Mis juegos (año 2)"
    before=$(contents)
    has_no_python_nor_network
    package_commands
    package_play
    [ "$before" = "$(contents)" ] || fail "the game wrote in its own folder, which a user may not be allowed to"
    package_on_a_stick
}
