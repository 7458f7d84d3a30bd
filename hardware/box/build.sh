#!/bin/sh
# Compile box.ino with Debian's packages, without the Arduino IDE: build.sh OUTPUT_FOLDER
# Needs: gcc-avr avr-libc arduino-core-avr
set -eu

if [ $# -ne 1 ]; then
    echo "Name the folder for box.elf and box.hex: $0 OUTPUT_FOLDER" >&2
    exit 2
fi
core=${ARDUINO_AVR:-/usr/share/arduino/hardware/arduino/avr}
if ! command -v avr-gcc >/dev/null || [ ! -d "$core" ]; then
    echo "The compiler is missing: sudo apt install gcc-avr avr-libc arduino-core-avr" >&2
    exit 2
fi
mkdir -p "$1"

# Debian 12's Arduino core does not compile without DECIMAL_DIG.
compile() {
    avr-gcc -mmcu=atmega328p -Os -DF_CPU=16000000L -DARDUINO=10807 -DDECIMAL_DIG=__DECIMAL_DIG__ \
        -ffunction-sections -fdata-sections -I"$core/cores/arduino" -I"$core/variants/standard" "$@"
}
compile -std=gnu++11 -fno-exceptions -Wall -Wextra -Werror -c -x c++ "$(dirname "$0")/box.ino" -o "$1/box.o"
compile -w -std=gnu++11 -fno-exceptions -Wl,--gc-sections "$1/box.o" "$core"/cores/arduino/*.c "$core"/cores/arduino/*.cpp -o "$1/box.elf"
avr-objcopy -O ihex -R .eeprom "$1/box.elf" "$1/box.hex"
rm "$1/box.o"
