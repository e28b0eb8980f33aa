// Guess Who: each side's board of faces, and what it has asked.

import { byId, changed, html, range } from "./dom.js";
import { drawFace } from "./faces.js";
import { HOST, colourOf, nameOf, sidesOf, token } from "./sides.js";

const CARD_SHAPE = 0.75; // width over height

export function drawGuessWho(picture) {
  const { view } = picture;
  const table = byId("guess-who");
  const sides = sidesOf(view);
  if (changed(table, [sides, view.faces])) table.replaceChildren(...sides.map((side) => buildBoard(side, view)));
  sides.forEach((side, seat) => drawBoard(table.children[seat], side, picture));
}

function buildBoard(side, view) {
  const card = ({ name, traits }, seat) => {
    const front = html("span", { class: "front" }, drawFace(traits, seat), html("span", { class: "name" }, name));
    front.style.setProperty("--letters", [...name].length);
    const back = html("span", { class: "back", "aria-hidden": true }, html("span", {}, name));
    if (side === HOST) return html("span", { class: "face", role: "img" }, back, front);
    return html("button", { class: "face", "data-say": `is it ${name}`, title: lookOf(traits) }, back, front);
  };
  const board = html(
    "section",
    { class: side === HOST ? "board panel hosts" : "board panel", "aria-label": `${nameOf(side)}’s board` },
    html(
      "div",
      { class: "owner" },
      token(side, view),
      html("h2", {}, nameOf(side)),
      html("p", { class: "wins" }),
      html("p", { class: "left" }),
    ),
    html("div", { class: "faces" }, view.faces.map(card)),
    html("ol", { class: "asked", tabindex: 0, "aria-label": `Questions from ${nameOf(side)}, the latest first` }),
  );
  board.style.setProperty("--side", colourOf(side, view));
  return board;
}

function drawBoard(board, side, { view, phase, reveals, dealt_since_reveal: dealt }) {
  const standing = view.boards[side];
  const wins = view.scores[side];
  board.classList.toggle("moving", side === view.turn);
  board.querySelector(".left").textContent = `${standing.length} left`;
  board.querySelector(".wins").textContent = wins ? `★ ${wins} won` : "";

  const faces = board.querySelector(".faces");
  view.faces.forEach(({ name }, seat) => {
    const card = faces.children[seat];
    const down = !standing.includes(name);
    const revealed = !dealt && reveals.some(({ answer }) => answer === name);
    card.classList.toggle("down", down && !revealed);
    card.classList.toggle("revealed", revealed);
    card.setAttribute("aria-label", name + (revealed ? ", revealed" : down ? ", ruled out" : ""));
    if (side !== HOST) card.setAttribute("aria-disabled", phase !== "name" && (phase !== "ask" || side !== view.turn));
  });

  const asked = view.questions.filter((words) => words.startsWith(`${side}: `));
  const list = board.querySelector(".asked");
  if (changed(list, asked))
    list.replaceChildren(...asked.map((words) => question(words.slice(side.length + 2))).reverse());
  faces.style.setProperty("--columns", columnsFor(view.faces.length, faces));
}

function question(words) {
  const [, asked, answer] = words.match(/^(.*\?) (\w+)\.$/) ?? [];
  return answer
    ? html("li", {}, `${asked} `, html("b", { class: answer.toLowerCase() }, answer))
    : html("li", {}, words);
}

/** However many make the faces largest. */
function columnsFor(count, { clientWidth: width, clientHeight: height }) {
  const size = (columns) => Math.min(width / columns, (CARD_SHAPE * height) / Math.ceil(count / columns));
  return range(count).reduce((best, index) => (size(index + 1) > size(best) ? index + 1 : best), 1);
}

/** "hair_length=long" reads as "long hair"; this is the face's description for a screen reader. */
const lookOf = (traits) =>
  traits.map((trait) => trait.replace(/^gender=/, "").replace(/^([a-z]+)\w*=(\w+)$/, "$2 $1")).join(", ");
