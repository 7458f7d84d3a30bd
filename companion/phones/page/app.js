// Turns taps into actions, and keeps the page in line with the latest view.

import { fill } from "./dom.js";
import * as draw from "./draw.js";
import * as guard from "./guard.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";

const GLANCE_MS = 450; // to take in a screen that one has asked for, or knows as the facilitator does
const READ_MS = 1000; // to take in any other change
const DOUBLE_TAP_MS = 350;
const HALT_MS = 1000; // once a key is lost, the pad waits for a pause this long, or the rest would shift
const TYPING_MS = { facilitator: 300, host: 300, player: 2000 };
const STEPPING_MS = 150;
const MESSAGE_MS = { download: 20000, other: 5000 };

const $ = (id) => document.getElementById(id);
// Fields as the user has them, which the computer may not: {value, step, about, state}.
// The state goes from "unsent" through "sent" to "done" or "refused".
const drafts = new Map();
let shown, pressed, typing, lastTap, haltedAt = -Infinity;
let message = "", messageTimer;

function firstLanguage() {
  const chosen = document.cookie.match(/(?:^|; )dpp_language=(\w+)/);
  return chosen ? chosen[1] : navigator.language.split("-")[0];
}

const link = new Link(firstLanguage(), render);
const outbox = new Outbox(link, { answered, struggling: (key) => say(key, true) });

// Showing

function render() {
  const { view } = link;
  if (!view) return;
  draw.use(view, drafts);
  fill($("header"), draw.header(view, link.pulse));
  const trouble = view.words[message] || (link.online ? "" : view.words.offline);
  if ($("trouble").textContent !== trouble) $("trouble").textContent = trouble;
  $("trouble").classList.toggle("mild", ["working", "hasty", "download"].includes(message));
  document.body.classList.toggle("offline", !link.online);
  if (view !== shown) show(view);
}

function say(key, lasting) {
  message = key;
  clearTimeout(messageTimer);
  if (key && !lasting) messageTimer = setTimeout(say, MESSAGE_MS[key] || MESSAGE_MS.other, "");
  render();
}

function show(view) {
  const old = shown?.step, { step } = view, wasRacing = link.racing;
  const moved = step.scene !== old?.scene, turned = moved || step.title !== old.title;
  const asked = outbox.queue.some((action) => action.button && action.part !== draw.BUZZ);
  // A player who is still at the same card keeps their place on it.
  const toTop = turned && (view.role !== "player" || asked || step.name !== old?.name);
  shown = view;
  if (old) followDrafts(old, asked);
  guard.redraw(() => {
    document.documentElement.lang = view.language;
    Object.assign(document.body.dataset, { role: view.role, step: step.name || "" });
    document.documentElement.className = view.role === "screen" ? "screen" : "";
    $("main").inert = view.role === "screen";
    const steady = !toTop && document.querySelector("main button"); // a notice that goes then leaves its space
    $("notice").style.minHeight = steady ? `${$("notice").getBoundingClientRect().height}px` : "";
    fill($("notice"), draw.notice(view));
    fill($("main"), draw.main(view));
    fill($("footer"), draw.footer(view));
    for (const { button } of outbox.queue) button?.classList.add("sent");
    const otherDice = step.about !== old?.about && document.querySelector(".marked img"); // they must be seen
    if (toTop || otherDice) scrollTo(0, 0);
    if (step.pad) document.querySelector(".hand.marked")?.scrollIntoView({ block: "nearest" });
  }, meaningOf, view.role !== "player" || (moved && asked) ? GLANCE_MS : READ_MS);
  if (turned) $("spoken").textContent = draw.plain(step.title || step.kicker);
  if (moved) followDepth();
  link.racing = Boolean(document.querySelector(".buzzer"));
  if (link.racing && !wasRacing) vibrate(80);
}

const vibrate = (pattern) => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(pattern);

// What a tap on a button would do, as far as the user can tell.
function meaningOf(button) {
  const { offer, step: field, place, by } = button.dataset, { scene, about } = shown.step;
  const label = button.querySelector(".label")?.textContent;
  if (button.closest(".tools")) return JSON.stringify([offer, label]);
  if (button.closest("footer .pad")) return JSON.stringify([offer, about || scene]);
  const alerts = offer && [...document.querySelectorAll(".words.alert")].map((alert) => alert.textContent);
  return JSON.stringify([offer, field, place, by, label, scene, button.closest("[data-about]")?.dataset.about, alerts]);
}

// Fields

function fieldOf(id, step = shown.step, blocks = [...(step.body || []), step.entry || {}], about = "") {
  for (const block of blocks) {
    const found = block.id === id ? { ...block, about } : block.blocks && fieldOf(id, step, block.blocks, block.about || about);
    if (found) return found;
  }
}

const stem = (step) => step.id.replace(/\.\w+$/, "");

function followDrafts(old, asked) {
  const { step } = shown, moved = step.scene !== old.scene;
  // A player's half-written text outlives a question that is put again, as after a restart.
  const again = moved && shown.role === "player" && step.name === old.name && step.title === old.title &&
    (!asked || step.id.split(".")[0] !== old.id.split(".")[0]);
  const written = (again ? [...document.querySelectorAll("main [data-field]")] : [])
    .map((box) => [fieldOf(box.dataset.field), box.value])
    .filter(([field, text]) => field?.type === "line" && !field.value && text);
  for (const [id, draft] of drafts) {
    const gone = moved || fieldOf(id)?.about !== draft.about;
    const inUse = document.activeElement.dataset.field === id && stem(step) === stem(old);
    if (gone || (draft.state === "done" && !inUse)) drafts.delete(id);
    if (gone && draft.state === "unsent" && !written.length) queueMicrotask(() => say("late"));
  }
  for (const [field, text] of written) edit(field, text, TYPING_MS.player);
}

function edit(field, value, wait) {
  drafts.set(field.id, { value, step: shown.step, about: field.about, state: "unsent" });
  clearTimeout(typing);
  typing = setTimeout(flush, wait);
}

// With `all`, whatever is in a box that the computer does not have is sent, even if it has been before.
function flush(all) {
  clearTimeout(typing);
  for (const [part, draft] of drafts) {
    const field = fieldOf(part), differs = draft.state !== "sent" && `${draft.value}` !== `${field.value}`;
    if (draft.state !== "unsent" && !(all && differs)) continue;
    draft.state = draft.value === "" && field.type !== "line" ? "done" : "sent";
    if (draft.state === "sent") outbox.add({ part, value: draft.value, step: draft.step, draft });
  }
}

function stepBy(button) {
  const field = fieldOf(button.dataset.step), by = +button.dataset.by;
  const value = drafts.get(field.id)?.value ?? field.value;
  const stepped = field.type === "purse"
    ? value.map((count, n) => count + (n === +button.dataset.place ? by : 0))
    : Math.max(field.low, Math.min(field.high, +value + by));
  edit(field, stepped, STEPPING_MS);
  show(shown);
}

// Offers

const isKey = (button) => Boolean(button.closest(".pad")) || button.dataset.offer === "erase";
const isWaiting = (button) => !isKey(button) && outbox.queue.some((action) => action.part === button.dataset.offer);

function halt() {
  haltedAt = performance.now();
  vibrate([60, 60, 60]);
  say("halted");
}

function choose(button, step, at) {
  const part = button.dataset.offer, now = performance.now();
  if (isKey(button)) {
    if (now - haltedAt < HALT_MS) return halt();
  } else if (isWaiting(button) || (lastTap?.part === part && now - lastTap.at < DOUBLE_TAP_MS)) return;
  lastTap = { part, at: now };
  flush(part !== "back" && !button.closest(".tools"));
  button.classList.add("sent");
  outbox.add({ part, at, button, step, key: isKey(button) });
}

function answered({ button, draft, part, key }, outcome) {
  const fine = outcome === "done" || outcome === "file";
  button?.classList.remove("sent");
  if (draft) draft.state = !fine && fieldOf(part)?.type === "line" ? "refused" : "done";
  if (draft && !fine && draft.state === "done" && drafts.get(part) === draft) drafts.delete(part);
  if (outcome === "file") {
    say("download");
    Object.assign(document.createElement("a"), { href: "download", download: "" }).click();
  } else if (!fine && key) halt();
  else if (!fine) say(outcome === "refused" && draft && shown.notice ? "" : outcome); // the notice says why
  else if (message === "working" || message === "retrying") say("");
  if (draft) show(shown);
}

function upload(input) {
  const [file] = input.files;
  const step = pressed?.upload ? pressed.step : shown.step; // the camera may have been open for a while
  if (file?.size > shown.words.mostBytes) say("large");
  else if (file) outbox.add({ part: input.dataset.field, file, step });
  [input.value, pressed] = ["", null];
}

// WebKit has had releases whose stamps were on another clock.
function stampOf({ timeStamp }) {
  const now = performance.now();
  return link.theirTime(timeStamp <= now && now - timeStamp < 1000 ? timeStamp : now);
}

addEventListener("pointerdown", (event) => {
  if (!shown) return;
  const button = event.target.closest("button"), urgent = Boolean(button?.matches(".buzzer"));
  pressed = {
    ...guard.touch(event, button, { urgent }), step: shown.step, meaning: guard.meaning(button),
    waiting: button && isWaiting(button), upload: event.target.closest(".upload"),
  };
  if (urgent && !pressed.hasty) choose(button, shown.step, stampOf(event));
});

addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const byKey = event.detail === 0 || !pressed;
  if (!byKey && (pressed.hasty || pressed.meaning !== guard.meaning(button))) {
    if (pressed.first?.matches(".buzzer")) return; // whoever drums on a buzzer means nothing else
    if (isKey(button)) halt();
    else say("hasty");
  } else if (button.dataset.step) stepBy(button);
  else if (byKey) choose(button, shown.step, stampOf(event));
  else if (button.matches(".buzzer")) return;
  else if (!pressed.waiting) choose(button, pressed.step);
  else if (isWaiting(button) && !message) say("working", true);
});

addEventListener("contextmenu", (event) => event.target.closest(".buzzer") && event.preventDefault());

addEventListener("input", ({ target }) => {
  const field = target.dataset.field && fieldOf(target.dataset.field);
  if (!field || field.type === "upload") return;
  if (field.type === "pick") return edit(field, +target.value, 0);
  if (field.type === "number" || field.digits) target.value = target.value.replace(/\D/g, "");
  if (field.type === "line") return edit(field, target.value.replace(/\s/g, " "), TYPING_MS[shown.role]);
  edit(field, target.value && Math.min(+target.value, field.most || field.high), STEPPING_MS * 4);
});

addEventListener("change", ({ target }) => {
  if (target.type === "file") upload(target);
  else if (target.id === "language") {
    link.language = target.value;
    document.cookie = `dpp_language=${target.value}; max-age=2592000; samesite=lax`;
    link.ask();
  } else flush();
});

addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input:not([type=file]), textarea")) return;
  event.preventDefault();
  const button = fieldOf(event.target.dataset.field)?.type === "line" && document.querySelector(".default");
  if (button) choose(button, shown.step);
  else event.target.blur();
});

// The browser's Back. Each inner screen has an entry of its own, made as it opens: Chrome skips one that is
// put back with no tap before it. Those left over are spent on doing nothing.

let depth = history.state?.depth || 0;

function followDepth() {
  while (depth < (shown.step.depth || 0)) history.pushState({ depth: ++depth }, "");
}

addEventListener("popstate", () => {
  if (location.hash) return;
  const back = (history.state?.depth || 0) < depth, button = document.querySelector('[data-offer="back"]');
  depth = history.state?.depth || 0;
  if (!back || !shown?.step.depth) return;
  if (button && !isWaiting(button)) {
    lastTap = null;
    choose(button, shown.step);
  } else followDepth();
});

// The facilitator's key rides after the #, which a chat's link preview never sends, and so cannot use up.
async function claim() {
  const key = location.hash.slice(1);
  if (!key) return;
  history.replaceState({ depth }, "", location.pathname);
  let status;
  while (!(status = (await link.post("claim", {}, JSON.stringify({ key }), 4000)).status) || status === 429) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
  if (status !== 200 && link.view?.role !== "facilitator") say("spent");
}

addEventListener("hashchange", claim);
claim();
