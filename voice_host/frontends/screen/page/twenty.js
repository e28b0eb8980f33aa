// 20 Questions: the card, its numbers and the players.

import { byId, changed, html, range } from "./dom.js";
import { colourOf, nameOf, token } from "./sides.js";
import { drawTrack } from "./track.js";

const NUMBERS = 20;
const TYPE_SCALES = [1, 0.92, 0.85, 0.78, 0.72, 0.66, 0.6, 0.55, 0.5];

export function drawTwenty(picture) {
  drawNumbers(picture);
  drawPlayers(picture.view);
  drawTrack(picture.view);
  drawCard(picture);
}

function drawCard({ view, reveals, dealt_since_reveal: dealt }) {
  const reveal = reveals.at(-1);
  const clues = view.clues ?? [];
  byId("card").dataset.category = view.category;
  byId("category").textContent = view.category;
  byId("card-note").textContent = view.bonus ? "★ Bonus round" : "";

  const answer = byId("answer");
  answer.hidden = !reveal;
  answer.className = dealt ? "earlier" : "";
  if (changed(answer, [reveal, dealt]) && reveal) {
    answer.replaceChildren(
      html("small", {}, dealt ? "Last card" : "Answer"),
      html("strong", {}, reveal.answer),
      html("small", {}, reveal.by ? `Guessed by ${nameOf(reveal.by)}` : "Not guessed"),
    );
  }
  if (changed(byId("clues"), clues)) {
    const item = ({ number, text }) => html("li", {}, html("b", { class: "chip" }, number), html("span", {}, text));
    byId("clues").replaceChildren(...clues.map(item).reverse());
  }
  fitType(byId("card-body"));
}

/** Nobody scrolls a television, so the type shrinks until all the clues fit. */
function fitType(body) {
  if (!changed(body, [body.textContent, byId("answer").hidden, body.offsetWidth, body.offsetHeight])) return;
  for (const scale of TYPE_SCALES) {
    body.style.setProperty("--scale", scale);
    if (body.scrollHeight <= body.clientHeight) return;
  }
}

function drawNumbers({ view, phase }) {
  const grid = byId("numbers");
  if (!grid.firstChild) {
    const button = (number) =>
      html("button", { class: "number", "data-say": `number ${number}` }, html("span", {}, number));
    grid.append(...range(NUMBERS).map((index) => button(index + 1)));
  }
  [...grid.children].forEach((button, index) => {
    const taken = view.taken.includes(index + 1);
    button.classList.toggle("taken", taken);
    button.setAttribute("aria-label", `Number ${index + 1}${taken ? ", taken" : ""}`);
    button.setAttribute("aria-disabled", taken || phase !== "pick"); // not `disabled`, which would drop the focus
  });
}

function drawPlayers(view) {
  const list = byId("players");
  if (!changed(list, [view.positions, view.turn, view.chips, view.away, view.reader, view.board])) return;
  list.replaceChildren(
    ...Object.entries(view.positions).map(([side, space]) => {
      const chips = view.chips.filter((holder) => holder === side).length;
      const role = view.away.includes(side) ? "Away" : view.reader === side ? "Reader" : "";
      const row = html(
        "li",
        { class: "panel", "aria-current": side === view.turn },
        token(side, view),
        html("span", { class: "who" }, html("bdi", {}, nameOf(side)), role && html("small", {}, role)),
        chips > 0 &&
          html("span", { class: "chip blue", role: "img", "aria-label": `Free Guess chips: ${chips}` }, chips),
        html("b", { class: "space" }, html("span", { class: "unseen" }, "on space "), space),
      );
      row.style.setProperty("--side", colourOf(side, view));
      return row;
    }),
  );
}
