// The two posters shown while the host asks what to play.

import { byId, html, range } from "./dom.js";
import { drawFace } from "./faces.js";

const COVERED = [2, 7, 9, 13, 16];
const MODELS = [
  "gender=woman hair=black hair_length=long hair_style=curly eyes=green nose=small earrings smiling",
  "gender=man hair=red hair_length=short hair_style=straight eyes=blue nose=big moustache hat",
  "gender=woman hair=white hair_length=short hair_style=straight eyes=brown nose=small glasses smiling",
  "gender=man hair=brown hair_length=short hair_style=curly eyes=brown nose=small beard smiling",
  "gender=woman hair=blond hair_length=long hair_style=straight eyes=blue nose=big hat smiling",
  "gender=man bald eyes=green nose=big glasses smiling",
];

export function drawLobby() {
  if (byId("poster-faces").firstChild) return;
  const tile = (number) =>
    html("span", { class: COVERED.includes(number) ? "number taken" : "number" }, html("span", {}, number));
  byId("poster-numbers").append(...range(20).map((index) => tile(index + 1)));
  byId("poster-faces").append(...MODELS.map((traits, seat) => drawFace(traits.split(" "), seat)));
}
