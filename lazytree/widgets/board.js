// The clickable board. Python knows the rules; this shows cells and reports which was chosen.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function render({ model, el }) {
  el.innerHTML = `
    <div class="lazytree-widget lazytree-game" data-lm-suppress-shortcuts="true">
      <div class="lazytree-controls">
        <button data-part="undo">Undo</button>
        <button data-part="new">New game</button>
        <label><input data-part="outcomes" type="checkbox" role="switch"> Show outcomes</label>
      </div>
      <div data-part="board" class="lazytree-board lazytree-scroll" role="group"
           aria-label="Board: move with the arrow keys, and play with Enter"></div>
      <p data-part="status" role="status"></p>
    </div>`;
  const part = (name) => el.querySelector(`[data-part="${name}"]`);
  const cells = () => [...part("board").querySelectorAll("button")];
  const send = (action, choice) => model.send({ action, choice, turn: model.get("_view").turn });
  let cursor = 0; // The one cell that Tab stops at.

  function button(cell) {
    const isOpen = cell.choice !== null;
    const result = make("button", "lazytree-cell");
    result.append(make("span", "lazytree-mark", cell.mark));
    if (isOpen && (cell.note || !cell.mark)) result.append(make("span", "lazytree-name", cell.name));
    if (cell.note) result.append(make("span", "lazytree-note", cell.note));
    Object.assign(result.dataset, { name: cell.name, mark: cell.mark, tone: cell.tone ?? "" });
    result.classList.toggle("lazytree-winning", cell.winning);
    result.setAttribute("aria-disabled", !isOpen);
    const facts = [cell.name, cell.mark || "empty", cell.note, cell.winning && "winning line"];
    result.setAttribute("aria-label", facts.filter(Boolean).join(", "));
    result.onclick = () => isOpen && send("play", cell.choice);
    result.onfocus = () => moveCursor(cells().indexOf(result));
    return result;
  }

  function layer(rows, number, all) {
    const result = make("div", "lazytree-layer");
    if (all.length > 1) result.append(make("div", "lazytree-title", `layer ${number + 1}`));
    for (const row of rows) {
      result.appendChild(make("div", "lazytree-row")).append(...row.map(button));
    }
    return result;
  }

  function moveCursor(index) {
    cursor = Math.min(index, cells().length - 1);
    cells().forEach((cell, at) => (cell.tabIndex = at === cursor ? 0 : -1));
  }

  function show() {
    const view = model.get("_view");
    const board = part("board");
    const hadFocus = board.contains(document.activeElement);
    const across = Math.max(1, ...view.layers.flat().map((row) => row.length)) * view.layers.length;
    const others = make("div", "lazytree-others");
    others.append(...view.others.map(button));
    board.replaceChildren(...view.layers.map(layer), make("pre", "", view.text), others);
    board.dataset.style = view.style;
    const least = model.get("show_outcomes") ? 54 : 34;
    board.style.setProperty("--side", `${Math.max(least, Math.min(68, Math.floor(440 / across)))}px`);
    part("status").textContent = view.status;
    part("undo").setAttribute("aria-disabled", !view.can_undo);
    part("outcomes").checked = model.get("show_outcomes");
    moveCursor(Math.max(0, cursor));
    if (hadFocus) cells()[cursor]?.focus({ preventScroll: true });
  }

  part("board").onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    event.stopPropagation();
    neighbour(event.target, cells(), ARROWS[event.key])?.focus();
  };
  part("undo").onclick = () => send("undo");
  part("new").onclick = () => send("new");
  part("outcomes").onchange = (event) => {
    model.set("show_outcomes", event.target.checked);
    model.save_changes();
  };
  model.on("change:_view", show);
  show();
  return () => model.off("change:_view", show);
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

export default { render };
