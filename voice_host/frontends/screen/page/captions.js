// What the host said and heard, for the eye and for a screen reader.

import { byId, html } from "./dom.js";

const KEPT = 40;
const SPEAKERS = { host: "Host", private: "Host", table: "Heard" };
const WITHHELD = "(a secret, kept off the board)";

let lastId = null; // null until a connection's first picture

export function forgetCaptions() {
  lastId = null;
}

export function drawCaptions(captions) {
  const shown = byId("captions");
  const catchingUp = lastId === null;
  const fresh = captions.filter(({ id }) => id > (lastId ?? 0));
  lastId = captions.at(-1)?.id ?? 0;
  if (catchingUp) shown.replaceChildren();
  if (!fresh.length) return;

  for (const caption of fresh) {
    // The host's lines run on until someone answers, so that a quick one does not push the last out of sight.
    const speaker = SPEAKERS[caption.from];
    if (shown.lastChild?.dataset.speaker !== speaker) {
      shown.append(html("p", { "data-speaker": speaker }, html("b", {}, speaker), html("span", {})));
    }
    const speech = shown.lastChild.lastChild;
    speech.append(html("span", { class: caption.from }, `${wordsOf(caption)} `));
    trim(speech);
  }
  trim(shown);
  shown.scrollTop = shown.scrollHeight;

  // Someone who opens the page late wants the last thing said, not the whole evening.
  const announced = catchingUp ? fresh.slice(-1) : fresh;
  const announcer = byId("announcer");
  announcer.append(...announced.map((one) => html("p", {}, one.from === "table" ? "Heard: " : "", wordsOf(one))));
  trim(announcer);
}

const wordsOf = (caption) => (caption.from === "private" ? WITHHELD : caption.text);

function trim(element) {
  while (element.childElementCount > KEPT) element.firstChild.remove();
}
