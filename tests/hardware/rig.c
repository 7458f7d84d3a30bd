/* An Uno under simavr whose serial port is a pty, and whose time passes only when told to.
 *
 * Reads one command a line, and answers each with "= <microseconds run> <lamp mask>":
 *   run US | pins MASK (buttons that are closed) | reset | poke ADDRESS VALUE (32 bits of RAM)
 */
#include <fcntl.h>
#include <pty.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MHZ = 16, FIRST_BUTTON = 2, BUTTONS = 4 };

static avr_t *avr;
static int master, uart_is_full;
static unsigned long long cycles;

static void on_byte(avr_irq_t *irq, uint32_t value, void *unused) {
    const char byte = value;
    if (write(master, &byte, 1) < 0) return; /* Nobody is listening. */
}

static void on_flow(avr_irq_t *irq, uint32_t value, void *full) { uart_is_full = full != NULL; }

static avr_irq_t *uart(int which) { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), which); }

static void quieten_uart(void) {
    uint32_t flags = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
}

static void set_buttons(unsigned closed) {
    avr_ioport_external_t held = {.name = 'D', .mask = 0xF << FIRST_BUTTON, .value = (~closed & 0xF) << FIRST_BUTTON};
    avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &held);
    for (int i = 0; i < BUTTONS; i++)
        avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), FIRST_BUTTON + i), !(closed >> i & 1));
}

static void run(unsigned long microseconds) {
    unsigned char byte;
    while (!uart_is_full && read(master, &byte, 1) == 1) avr_raise_irq(uart(UART_IRQ_INPUT), byte);
    const avr_cycle_count_t start = avr->cycle;
    while (avr->cycle - start < microseconds * MHZ && avr_run(avr) != cpu_Crashed) {}
    cycles += avr->cycle - start;
}

int main(int argc, char **argv) {
    static elf_firmware_t firmware;
    if (argc != 2 || elf_read_firmware(argv[1], &firmware)) return 2;
    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    avr->frequency = MHZ * 1000000;

    int slave;
    struct termios raw = {0};
    cfmakeraw(&raw);
    if (openpty(&master, &slave, NULL, &raw, NULL)) return 2;
    fcntl(master, F_SETFL, O_NONBLOCK);
    quieten_uart();
    avr_irq_register_notify(uart(UART_IRQ_OUTPUT), on_byte, NULL);
    avr_irq_register_notify(uart(UART_IRQ_OUT_XON), on_flow, NULL);
    avr_irq_register_notify(uart(UART_IRQ_OUT_XOFF), on_flow, &master);
    set_buttons(0);
    printf("= %s\n", ttyname(slave));
    fflush(stdout);

    char line[80];
    unsigned long a, b, closed = 0;
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "run %lu", &a) == 1) run(a);
        if (sscanf(line, "pins %lu", &closed) == 1) set_buttons(closed);
        if (sscanf(line, "poke %lu %lu", &a, &b) == 2)
            for (int i = 0; i < 4; i++) avr->data[a + i] = b >> 8 * i;
        if (!strcmp(line, "reset\n")) {
            avr_reset(avr);
            quieten_uart();
            set_buttons(~closed); /* A reset clears simavr's input register, and only a change refills it. */
            set_buttons(closed);
        }
        avr_ioport_state_t lamps;
        avr_ioctl(avr, AVR_IOCTL_IOPORT_GETSTATE('B'), &lamps);
        printf("= %llu %u\n", cycles / MHZ, (unsigned)(lamps.port & lamps.ddr & 0xF));
        fflush(stdout);
    }
    return 0;
}
