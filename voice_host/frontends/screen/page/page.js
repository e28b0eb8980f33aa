// Follows the game over a WebSocket. Each message is the whole picture; each reply is a player's words.

import { drawCaptions, forgetCaptions } from "./captions.js";
import { byId, changed, html } from "./dom.js";
import { drawGuessWho } from "./guess-who.js";
import { drawLobby } from "./lobby.js";
import { HOST, colourOf, nameOf, sidesOf, token } from "./sides.js";
import { drawTwenty } from "./twenty.js";

const GAMES = {
  twenty: { title: "20 Questions", draw: drawTwenty },
  "guess-who": { title: "Guess Who", draw: drawGuessWho },
  lobby: { title: "voice-host", draw: drawLobby },
};
const RETRY_MS = 1000;
const HURRY_SECONDS = 3;

let socket;
let picture;
let clockTimer;

function connect() {
  socket = new WebSocket(`ws://${location.host}/live`);
  socket.onopen = forgetCaptions;
  socket.onmessage = ({ data }) => {
    picture = JSON.parse(data);
    draw();
    drawClock(picture.clock);
    drawLink(picture.closed ? "The host has left" : "");
  };
  socket.onclose = () => {
    if (!picture?.closed) drawLink("Waiting for the host…");
    drawClock(null);
    setTimeout(connect, RETRY_MS);
  };
}

function say(text) {
  const open = socket.readyState === WebSocket.OPEN;
  if (open) socket.send(text);
  return open;
}

function draw() {
  const game = picture.view.game ?? "lobby";
  for (const name of Object.keys(GAMES)) byId(name).hidden = name !== game;
  document.title = byId("title").textContent = GAMES[game].title;
  document.body.dataset.phase = picture.phase ?? "";
  drawTurn(picture);
  drawCaptions(picture.captions);
  for (const button of document.querySelectorAll("[data-phases]")) {
    button.hidden = !button.dataset.phases.split(" ").includes(picture.phase);
  }
  GAMES[game].draw(picture);
}

function drawTurn({ view, winner }) {
  const banner = byId("turn");
  const side = winner ?? (view.paused ? null : view.turn);
  const words = winner ? " wins!" : "’s turn";
  const asOne = winner && winner !== HOST && view.mode === "together" && sidesOf(view).length > 2;
  banner.hidden = !side && !view.paused;
  banner.classList.toggle("won", Boolean(winner));
  banner.style.setProperty("--side", colourOf(side, view));
  if (!changed(banner, [side, words, colourOf(side, view)])) return;
  if (asOne) banner.replaceChildren("Everyone wins!");
  else if (side) banner.replaceChildren(token(side, view), html("span", {}, html("bdi", {}, nameOf(side)), words));
  else banner.replaceChildren("Paused");
}

/** Only the host calls time; this counts down from what it last said was left. */
function drawClock(clock) {
  const dial = byId("clock");
  clearInterval(clockTimer);
  dial.hidden = !clock;
  if (!clock) return;
  const since = performance.now();
  const tick = () => {
    const left = Math.max(0, clock.left - (clock.running ? (performance.now() - since) / 1000 : 0));
    dial.firstChild.textContent = Math.ceil(left);
    dial.style.setProperty("--left", Math.ceil(left) / clock.length);
    dial.classList.toggle("hurry", left <= HURRY_SECONDS);
  };
  tick();
  if (clock.running) clockTimer = setInterval(tick, 100);
}

function drawLink(trouble) {
  if (changed(byId("link"), trouble)) byId("link").textContent = trouble;
  for (const button of byId("move").querySelectorAll("button")) button.disabled = Boolean(trouble);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-say]");
  const secondOfDoubleClick = event.detail > 1;
  if (button && button.getAttribute("aria-disabled") !== "true" && !secondOfDoubleClick) say(button.dataset.say);
});

byId("move").addEventListener("submit", (event) => {
  event.preventDefault();
  if (say(byId("words").value)) byId("words").value = "";
});

// The clock is short, so a player who starts typing need not find the box first.
document.addEventListener("keydown", (event) => {
  if (/^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) byId("words").focus();
});

addEventListener("resize", () => picture && draw());
drawLobby();
connect();
