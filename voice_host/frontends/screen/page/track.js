// The track from Start to Finish, winding to fit the window, and the pieces on it.

import { byId, changed, range, svg } from "./dom.js";
import { colourOf, markOf } from "./sides.js";

const NARROW = "(max-width: 56em)"; // as in page.css
const STEP = 40; // from one space to the next
const ROW = 52;
const MARGIN = 34;
const TOP = 28;
const STAR = "M0-19 5.9-8.1 18.1-5.9 9.5 3.1 11.2 15.4 0 10-11.2 15.4-9.5 3.1-18.1-5.9-5.9-8.1Z";
const PIECE = 20; // radius

export function drawTrack(view) {
  const track = byId("track");
  const layout = layOut(view.board, matchMedia(NARROW).matches);
  if (changed(track, [layout, view.bonus_spaces, Object.keys(view.positions)])) {
    const height = TOP + (layout.rows - 1) * ROW + 24;
    track.setAttribute("viewBox", `0 0 ${layout.width} ${height}`);
    track.setAttribute(
      "aria-label",
      `A track of ${view.board} spaces. Bonus spaces: ${view.bonus_spaces.join(", ") || "none"}.`,
    );
    track.replaceChildren(
      road(layout),
      ...range(view.board + 1).map((space) => drawSpace(space, view, layout)),
      ...Object.keys(view.positions).map((side) => drawPiece(side, view)),
    );
  }
  const spaces = Object.values(view.positions);
  track.querySelectorAll(".piece").forEach((piece, seat) => {
    const sharing = range(spaces.length).filter((other) => spaces[other] === spaces[seat]);
    const [x, y] = centre(spaces[seat], layout);
    const spread = Math.min(28, 110 / sharing.length) * (sharing.length - 1);
    const leftmost = Math.max(PIECE, Math.min(x - spread / 2, layout.width - PIECE - spread));
    const offset = sharing.length > 1 ? (spread * sharing.indexOf(seat)) / (sharing.length - 1) : 0;
    piece.style.transform = `translate(${leftmost + offset}px, ${y}px)`;
  });
}

function layOut(board, narrow) {
  const most = narrow ? Math.max(9, Math.floor(innerWidth / 36)) : Math.max(31, Math.ceil((board + 1) / 3));
  const rows = Math.ceil((board + 1) / most);
  const columns = Math.max(2, Math.ceil((board + 1) / rows));
  return { board, rows, columns, width: 2 * MARGIN + (most - 1) * STEP };
}

function centre(space, { columns, width }) {
  const row = Math.floor(space / columns);
  const column = row % 2 ? columns - 1 - (space % columns) : space % columns;
  return [MARGIN + (column * (width - 2 * MARGIN)) / (columns - 1), TOP + row * ROW];
}

function road(layout) {
  const steps = range(layout.board + 1).map((space) => {
    const point = centre(space, layout).join(" ");
    if (space === 0) return `M${point}`;
    return space % layout.columns
      ? `L${point}`
      : `A${ROW / 2.4} ${ROW / 2} 0 0 ${(space / layout.columns) % 2} ${point}`;
  });
  return svg("path", { class: "road", d: steps.join("") });
}

function drawSpace(space, view, layout) {
  const place = (kind, ...parts) =>
    svg("g", { class: `spot ${kind}`, transform: `translate(${centre(space, layout)})` }, parts);
  if (space === 0 || space === view.board) {
    const label = space ? "Finish" : "Start";
    return place(
      label.toLowerCase(),
      svg("rect", { x: -24, y: -17, width: 48, height: 34, rx: 10 }),
      svg("text", {}, label),
    );
  }
  if (view.bonus_spaces.includes(space)) {
    return place("bonus", svg("path", { d: STAR, transform: "scale(1.15)" }), svg("text", {}, space));
  }
  return place("plain", svg("circle", { r: 16 }), svg("text", {}, space));
}

function drawPiece(side, view) {
  const layer = (cy) => svg("circle", { cy, r: PIECE, fill: colourOf(side, view) });
  return svg("g", { class: "piece" }, layer(2), layer(-4), svg("text", { y: -4 }, markOf(side, view)));
}
