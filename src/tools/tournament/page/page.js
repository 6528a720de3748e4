"use strict";
const byId = (id) => document.getElementById(id);
const games = JSON.parse(byId("data").textContent);
const names = [...document.querySelectorAll("#table tbody th")].map((cell) => cell.textContent);
// The selector after the pawn asks for a letter, not an emoji.
const FIGURES = { k: "♚", q: "♛", r: "♜", b: "♝", n: "♞", p: "♟\ufe0e" };
let game = games[0];
let ply = 0;
let isFlipped = false;

function button(text, action) {
  return Object.assign(document.createElement("button"), { textContent: text, onclick: action });
}

function mark(list, chosen) {
  for (const item of list.children) item.setAttribute("aria-current", item === chosen);
  if (!chosen) return;
  const below = chosen.offsetTop + chosen.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(chosen.offsetTop, Math.max(list.scrollTop, below));
}

function listGames(...players) {
  const items = document.createDocumentFragment();
  games.forEach((each, index) => {
    if (!players.every((name) => name === each.white || name === each.black)) return;
    const item = button(`${index + 1}. ${each.white} – ${each.black}: ${each.result}`, () => {
      mark(byId("games"), item);
      showGame(each);
    });
    items.append(item);
  });
  const count = `${items.children.length} game${items.children.length === 1 ? "" : "s"}`;
  byId("selection").textContent = players.length ? `${players.join(" against ")}: ${count}` : count;
  byId("all").hidden = !players.length;
  byId("games").replaceChildren(items);
  byId("games").firstChild?.click();
}

function showGame(chosen) {
  game = chosen;
  byId("players").textContent = `${game.white} – ${game.black}`;
  byId("ending").textContent = [game.result, game.reason, game.variant].filter(Boolean).join(" · ");
  const moves = game.moves.map(([san], index) => {
    const count = game.firstPly + index;
    const number = count % 2 === 0 ? `${count / 2 + 1}. ` : index === 0 ? `${(count + 1) / 2}… ` : "";
    return button(number + san, () => showPly(index + 1));
  });
  byId("moves").replaceChildren(...moves);
  showPly(0);
}

function showPly(wanted) {
  ply = Math.max(0, Math.min(wanted, game.moves.length));
  const [, from, to, placement = game.start, comment] = game.moves[ply - 1] ?? [];
  const rows = placement.split("/").map((row) => [...row.replace(/\d/g, (count) => " ".repeat(count))]);
  const [ranks, files] = [rows.length, rows[0].length];
  const squares = rows.flat().map((letter, index) => {
    const [file, rank] = [index % files, ranks - 1 - Math.floor(index / files)];
    const [fileName, rankName] = ["abcdefgh"[file], String(rank + 1)];
    const square = document.createElement("div");
    square.textContent = FIGURES[letter.toLowerCase()] ?? "";
    square.classList.toggle("dark", (file + rank) % 2 === 0);
    square.classList.toggle("white", letter !== letter.toLowerCase());
    square.classList.toggle("moved", [from, to].includes(fileName + rankName));
    const [isBottom, isLeft] = [rank === (isFlipped ? ranks - 1 : 0), file === (isFlipped ? files - 1 : 0)];
    square.dataset.label = (isBottom ? fileName : "") + (isLeft ? rankName : "");
    return square;
  });
  const board = byId("board");
  board.style.setProperty("--files", files);
  board.style.setProperty("--ranks", ranks);
  board.setAttribute("aria-label", placement);
  board.replaceChildren(...(isFlipped ? squares.reverse() : squares));
  mark(byId("moves"), byId("moves").children[ply - 1]);
  byId("comment").textContent = comment ?? "";
  byId("first").disabled = byId("back").disabled = ply === 0;
  byId("next").disabled = byId("last").disabled = ply === game.moves.length;
}

byId("first").onclick = () => showPly(0);
byId("back").onclick = () => showPly(ply - 1);
byId("next").onclick = () => showPly(ply + 1);
byId("last").onclick = () => showPly(Infinity);
byId("all").onclick = () => listGames();
byId("flip").onclick = () => {
  isFlipped = !isFlipped;
  showPly(ply);
};
byId("table").onclick = ({ target }) => {
  if (target.tagName !== "BUTTON") return;
  const rows = [target.closest("tr").sectionRowIndex, target.dataset.opponent];
  listGames(...rows.filter((row) => row !== undefined).map((row) => names[row]));
};
document.onkeydown = (event) => {
  const id = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" }[event.key];
  if (!id || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  byId(id).click();
};
listGames();
