// The buzzer box for «De par en par», for an Arduino Uno or Nano (ATmega328P).
// Buttons go between D2..D5 and GND; lamps are on D8..D11. PROTOCOL.md defines the lines.

#include <Arduino.h>
#include <util/atomic.h>
#include <util/crc16.h>

#if !defined(__AVR_ATmega328P__) && !defined(__AVR_ATmega328PB__) && !defined(__AVR_ATmega168__)
#error "This sketch is for an Arduino Uno R3 or a classic Nano."
#endif

const uint8_t PROTOCOL_VERSION = 1;
const uint8_t BUTTONS = 4;
const uint8_t FIRST_BUTTON_PIN = 2;  // All on port D, so that one read sees them at one instant.
const uint8_t FIRST_LAMP_PIN = 8;

const uint32_t STEADY_US = 3000;      // Closed this long, it is a press and not a spike.
const uint32_t BOUNCE_GAP_US = 5000;  // Open this long, what came before was not this press.
const uint32_t BOUNCING_US = 20000;   // Noise cannot backdate a press further than this.
const uint32_t REARM_US = 30000;      // Open this long, it is released.
const int32_t TIE_US = 100;
const uint32_t HEARTBEAT_MS = 100;
const uint32_t BLINK_MS = 250;
const uint32_t ABANDONED_MS = 3000;

enum Phase : uint8_t { UP, SETTLING, UNSENT, DOWN };

struct Button {
  Phase phase;
  bool closed;
  uint32_t firstEdge;
  uint32_t lastEdge;
};

volatile Button buttons[BUTTONS];
char lamps[BUTTONS];
uint32_t lampsHeardAt;

// ---- Buttons

uint8_t closedMask() { return (uint8_t)~PIND >> FIRST_BUTTON_PIN; }

// Edges are stamped here and not in loop(), where printing one press would delay the next.
ISR(PCINT2_vect) {
  const uint8_t mask = closedMask();
  const uint32_t now = micros();
  for (uint8_t i = 0; i < BUTTONS; i++) {
    volatile Button &button = buttons[i];
    const bool closed = bitRead(mask, i);
    if (closed == button.closed) continue;
    button.closed = closed;
    button.lastEdge = now;
    if (closed && (button.phase == UP || (button.phase == SETTLING && now - button.firstEdge > BOUNCING_US))) {
      button.phase = SETTLING;
      button.firstEdge = now;
    }
  }
}

// Moves a button on when it has been quiet long enough. True if it has just been released.
bool settle(uint8_t i) {
  volatile Button &button = buttons[i];
  bool released = false;
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    if (button.phase == SETTLING) {
      const uint32_t quiet = micros() - button.lastEdge;
      if (button.closed && quiet >= STEADY_US) button.phase = UNSENT;
      if (!button.closed && quiet >= BOUNCE_GAP_US) button.phase = UP;
    } else if (button.phase == DOWN && !button.closed && micros() - button.lastEdge >= REARM_US) {
      button.phase = UP;
      released = true;
    }
  }
  return released;
}

// ---- To the computer

void sendLine(const char *text) {
  uint16_t crc = 0xFFFF;
  for (const char *c = text; *c; c++) crc = _crc_xmodem_update(crc, *c);
  char tail[8];
  snprintf(tail, sizeof tail, "*%04X\n", crc);
  Serial.print(text);
  Serial.print(tail);
}

void sendStamped(char kind, uint32_t stamp, uint8_t mask) {
  char text[16];
  snprintf(text, sizeof text, "%c %08lX %X", kind, (unsigned long)stamp, mask);
  sendLine(text);
}

void sendHeartbeat() {
  uint8_t mask = 0;
  for (uint8_t i = 0; i < BUTTONS; i++) bitWrite(mask, i, buttons[i].phase == DOWN);
  sendStamped('H', micros(), mask);
}

void sendHello() {
  char text[12];
  snprintf(text, sizeof text, "DPEP %u", PROTOCOL_VERSION);
  sendLine(text);
  sendHeartbeat();
}

// Presses leave in the order of their first edges, so a clean one waits for an earlier one that still bounces.
void sendEarliestPress() {
  Phase phase[BUTTONS];
  uint32_t edge[BUTTONS];
  int8_t first = -1;
  for (uint8_t i = 0; i < BUTTONS; i++) {
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
      phase[i] = buttons[i].phase;
      edge[i] = buttons[i].firstEdge;
    }
    if (phase[i] == UNSENT && (first < 0 || (int32_t)(edge[i] - edge[first]) < 0)) first = i;
  }
  if (first < 0) return;
  uint8_t mask = 0;
  for (uint8_t i = 0; i < BUTTONS; i++) {
    if ((int32_t)(edge[i] - edge[first]) >= TIE_US) continue;
    if (phase[i] == SETTLING) return;
    if (phase[i] == UNSENT) bitSet(mask, i);
  }
  for (uint8_t i = 0; i < BUTTONS; i++) {
    if (bitRead(mask, i)) buttons[i].phase = DOWN;
  }
  sendStamped('P', edge[first], mask);
}

// ---- From the computer

void obey(const char *line, uint8_t length) {
  if (length == 1 && line[0] == '?') sendHello();
  if (length != 1 + BUTTONS || line[0] != 'L') return;
  for (uint8_t i = 1; i < length; i++) {
    if (line[i] < '0' || line[i] > '2') return;
  }
  memcpy(lamps, line + 1, BUTTONS);
  lampsHeardAt = millis();
}

// One byte a turn, so that a flood cannot keep loop() from the buttons.
void listen() {
  static char line[8];
  static uint8_t length;
  const int c = Serial.read();
  if (c == '\n' || c == '\r') {
    obey(line, length);
    length = 0;
  } else if (c >= 0 && length < sizeof line) {
    line[length++] = c;
  }
}

void showLamps() {
  const uint32_t now = millis();
  if (now - lampsHeardAt > ABANDONED_MS) memset(lamps, '0', BUTTONS);
  const bool blinkIsOn = now / BLINK_MS % 2 == 0;
  for (uint8_t i = 0; i < BUTTONS; i++) {
    digitalWrite(FIRST_LAMP_PIN + i, lamps[i] == '1' || (lamps[i] == '2' && blinkIsOn));
  }
}

void setup() {
  for (uint8_t i = 0; i < BUTTONS; i++) {
    pinMode(FIRST_BUTTON_PIN + i, INPUT_PULLUP);
    pinMode(FIRST_LAMP_PIN + i, OUTPUT);
  }
  delay(20);  // The pull-ups charge the cables. A button that is down by then is held, not pressed.
  const uint8_t mask = closedMask();
  for (uint8_t i = 0; i < BUTTONS; i++) {
    buttons[i].closed = bitRead(mask, i);
    buttons[i].phase = buttons[i].closed ? DOWN : UP;
  }
  PCMSK2 = ((1 << BUTTONS) - 1) << FIRST_BUTTON_PIN;
  PCICR |= _BV(PCIE2);
  Serial.begin(115200);
  sendHello();
}

void loop() {
  static uint32_t heartbeatAt;
  bool released = false;
  for (uint8_t i = 0; i < BUTTONS; i++) released |= settle(i);
  sendEarliestPress();
  if (released || millis() - heartbeatAt >= HEARTBEAT_MS) {
    heartbeatAt = millis();
    sendHeartbeat();
  }
  listen();
  showLamps();
}
