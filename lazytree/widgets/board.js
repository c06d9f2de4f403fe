// The clickable board. Python knows the rules; this shows cells and reports which was chosen.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HTML = `
  <div class="lazytree-controls">
    <button data-part="undo">Undo</button>
    <button data-part="new">New game</button>
    <label><input data-part="outcomes" type="checkbox" role="switch"> Show outcomes</label>
    <b data-part="count"></b>
  </div>
  <p class="lazytree-status">
    <span data-part="status" role="status"></span>
    <button data-part="resume" hidden>Go on</button>
  </p>
  <div data-part="board" class="lazytree-board" role="group" tabindex="-1"
       aria-label="Board: move with the arrow keys, and play with Enter">
    <pre data-part="text"></pre>
    <div data-part="others" class="lazytree-others"></div>
    <div data-part="layers" class="lazytree-layers"></div>
  </div>`;

function render(context) {
  const { model } = context;
  const { root, part, send, request, set, disconnect } = connect(context, "lazytree-game", HTML, "_view", show);
  const board = part("board");
  const cells = () => [...board.querySelectorAll("button")];
  const ask = (action, choice) => request({ action, choice, turn: model.get("_view").turn });
  let cursor = 0; // The one cell that Tab stops at.
  let abandoned = null; // The game in which New game was clicked, until Python has heard.

  function button(cell) {
    const choice = cell.choice ?? null; // Pyodide sends None as undefined.
    const isOpen = choice !== null;
    const result = make("button", "lazytree-cell");
    result.append(make("span", "lazytree-mark", cell.mark));
    if (cell.shows_name) result.append(make("span", "lazytree-name", cell.name));
    if (cell.note) result.append(make("span", "lazytree-note", cell.note));
    Object.assign(result.dataset, { name: cell.name, mark: cell.mark, tone: cell.tone });
    result.classList.toggle("lazytree-winning", cell.winning);
    result.classList.toggle("lazytree-last", cell.last);
    result.setAttribute("aria-disabled", !isOpen);
    const facts = [cell.name, cell.mark, cell.note, cell.last && "last move", cell.winning && "winning line"];
    result.setAttribute("aria-label", facts.filter(Boolean).join(", ") || "empty");
    // The second half of a double click would land on the next position.
    result.onclick = (event) => isOpen && event.detail < 2 && ask("play", choice);
    result.onfocus = () => moveCursor(cells().indexOf(result));
    result.onpointerenter = () => highlight(choice);
    result.onpointerleave = () => highlight(null);
    result.choice = choice;
    return result;
  }

  // Light up every cell that plays this move, such as a whole column of Connect Four.
  function highlight(choice) {
    for (const cell of cells()) {
      cell.classList.toggle("lazytree-pointed", choice !== null && cell.choice === choice);
    }
  }

  function layer(view, rows, number) {
    const result = make("div", "lazytree-layer");
    const add = (name, items) => {
      const edge = view.row_names.length ? [make("span", "lazytree-row-name", name)] : [];
      result.appendChild(make("div", "lazytree-row")).append(...edge, ...items);
    };
    if (view.layers.length > 1) result.append(make("div", "lazytree-title", `layer ${number + 1}`));
    add("", view.column_names.map((name) => make("span", "lazytree-column-name", name)));
    rows.forEach((row, y) => add(view.row_names[y], row.map(button)));
    return result;
  }

  function moveCursor(index) {
    cursor = Math.max(0, Math.min(index, cells().length - 1));
    cells().forEach((cell, at) => (cell.tabIndex = at === cursor ? 0 : -1));
  }

  function show(view) {
    if (view.game === abandoned && !view.has_failed) return;
    const hadFocus = board.contains(document.activeElement) || document.activeElement === part("resume");
    // The board itself holds the focus while its cells are replaced, or the notebook would take it.
    if (hadFocus) board.focus({ preventScroll: true });
    part("text").textContent = view.text;
    part("others").replaceChildren(...view.others.map(button));
    part("layers").replaceChildren(...view.layers.map((rows, number) => layer(view, rows, number)));
    root.classList.toggle("lazytree-gridless", !view.layers.length);
    board.dataset.style = view.style;
    board.style.setProperty("--layers", view.layers.length);
    board.style.setProperty("--across", Math.max(1, ...view.layers.flat().map((row) => row.length)));
    board.style.setProperty("--down", Math.max(1, ...view.layers.map((rows) => rows.length)));
    board.style.setProperty("--least", view.shows_outcomes ? "40px" : "22px");
    root.classList.toggle("lazytree-failed", view.has_failed);
    say(view.status, view.is_busy);
    part("count").textContent = view.count;
    part("resume").hidden = !view.is_stopped;
    part("undo").setAttribute("aria-disabled", !view.can_undo);
    part("outcomes").checked = view.shows_outcomes;
    const open = cells().filter((cell) => cell.choice !== null);
    moveCursor(open.length === 1 && view.others.length ? cells().indexOf(open[0]) : cursor);
    if (hadFocus) {
      cells()[cursor]?.focus({ preventScroll: true });
      const next = part("others").firstChild ?? board.querySelector(".lazytree-last");
      next?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    // Python does one piece of work for each request, so that it hears clicks in between.
    if (view.is_due) send({ action: "work", turn: view.turn });
  }

  function say(words, isBusy) {
    part("status").textContent = words;
    root.classList.toggle("lazytree-busy", isBusy);
  }

  root.addEventListener("keydown", (event) => {
    if (isUndo(event)) ask("undo");
    if (!(event.key in ARROWS && isPlain(event))) return;
    event.preventDefault();
    const isOnCell = cells().includes(event.target);
    (isOnCell ? neighbour(event.target, cells(), ARROWS[event.key]) : cells()[cursor])?.focus();
  });
  part("undo").onclick = () => ask("undo");
  part("resume").onclick = () => ask("resume");
  part("new").onclick = () => {
    abandoned = model.get("_view").game;
    say("Starting a new game…", true);
    ask("new");
  };
  part("outcomes").onchange = (event) => set("show_outcomes", event.target.checked);
  return disconnect;
}

// The nearest cell on the screen in a direction, so that arrows cross layers and ragged rows.
function neighbour(from, cells, [dx, dy]) {
  const start = from.getBoundingClientRect();
  const ways = cells.map((cell) => {
    const end = cell.getBoundingClientRect();
    const [x, y] = [end.left - start.left, end.top - start.top];
    return { cell, along: x * dx + y * dy, aside: Math.abs(x * dy + y * dx) };
  });
  const cost = (way) => way.along + 4 * way.aside;
  return ways.filter((way) => way.along > 4).sort((a, b) => cost(a) - cost(b))[0]?.cell;
}

export default { initialize, render };
