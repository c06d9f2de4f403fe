// The stepper's controls. Python draws each frame; this only asks for one and shows it.

const PAUSE_MS = 1300;

function render({ model, el }) {
  el.innerHTML = `
    <div class="lazytree-widget lazytree-stepper" data-lm-suppress-shortcuts="true">
      <div class="lazytree-controls">
        <button data-part="back">Back</button>
        <button data-part="play">Play</button>
        <button data-part="forward">Forward</button>
        <input data-part="slider" type="range" min="0" aria-label="Step">
        <span data-part="count"></span>
      </div>
      <p class="lazytree-sentence" aria-live="polite">
        <b data-part="window"></b> <span data-part="sentence"></span>
      </p>
      <div data-part="picture" class="lazytree-scroll"></div>
    </div>`;
  const part = (name) => el.querySelector(`[data-part="${name}"]`);
  const last = () => model.get("_frame").count - 1;
  let timer = null;

  function go(index) {
    model.set("index", Math.max(0, Math.min(index, last())));
    model.save_changes();
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    part("play").textContent = "Play";
  }

  function play() {
    const next = () => (model.get("index") < last() ? go(model.get("index") + 1) : pause());
    go(model.get("index") < last() ? model.get("index") + 1 : 0);
    timer = setInterval(next, PAUSE_MS);
    part("play").textContent = "Pause";
  }

  function jump(index) {
    pause();
    go(index);
  }

  function show() {
    const frame = model.get("_frame");
    const picture = part("picture");
    const drawing = new DOMParser().parseFromString(frame.svg, "image/svg+xml").documentElement;
    const scrolled = picture.scrollLeft;
    picture.replaceChildren(drawing);
    picture.scrollLeft = scrolled;
    keepInView(drawing.querySelector('rect[rx][stroke-width="3"]'), picture);
    part("slider").max = last();
    part("slider").value = model.get("index");
    part("count").textContent = `step ${frame.index + 1} of ${frame.count}`;
    part("window").textContent = frame.window;
    part("sentence").textContent = frame.sentence;
    part("back").setAttribute("aria-disabled", frame.index === 0);
    part("forward").setAttribute("aria-disabled", frame.index === last());
  }

  part("back").onclick = () => jump(model.get("index") - 1);
  part("forward").onclick = () => jump(model.get("index") + 1);
  part("play").onclick = () => (timer ? pause() : play());
  part("slider").oninput = (event) => jump(Number(event.target.value));
  model.on("change:_frame", show);
  show();
  return () => {
    pause();
    model.off("change:_frame", show);
  };
}

function keepInView(node, frame) {
  const inner = node.getBoundingClientRect();
  const outer = frame.getBoundingClientRect();
  if (inner.left < outer.left || inner.right > outer.right) {
    frame.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }
}

export default { render };
