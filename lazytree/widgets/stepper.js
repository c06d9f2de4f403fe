// The stepper's controls. Python draws each frame; this only asks for one and shows it.

const PAUSE_MS = 1300;
// A presenter's clicker sends one of these pairs.
const STEPS = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: 1, ArrowUp: -1, PageDown: 1, PageUp: -1, End: Infinity, Home: -Infinity };
const HTML = `
  <div class="lazytree-controls">
    <button data-part="back">Back</button>
    <button data-part="play">Play</button>
    <button data-part="forward">Forward</button>
    <input data-part="slider" type="range" min="0" aria-label="Step">
    <span data-part="count"></span>
    <label><input data-part="quiz" type="checkbox" role="switch"> Quiz me</label>
    <label><input data-part="whole" type="checkbox" role="switch"> Whole tree</label>
  </div>
  <p class="lazytree-sentence" aria-live="polite">
    <b data-part="heading"></b> <span data-part="sentence"></span>
  </p>
  <div data-part="asking" class="lazytree-quiz" tabindex="-1">
    <p><span data-part="verdict" role="status"></span> <span data-part="score"></span></p>
    <form data-part="question" class="lazytree-controls"></form>
  </div>
  <div data-part="picture" class="lazytree-frame"></div>`;

function render(context) {
  const { model } = context;
  const { root, part, request, set, disconnect } = connect(context, "lazytree-stepper", HTML, "_frame", show);
  const last = () => model.get("_frame").count - 1;
  let timer = null;

  const go = (index) => set("index", Math.max(0, Math.min(index, last())));

  function pause() {
    clearTimeout(timer);
    timer = null;
    part("play").textContent = "Play";
  }

  // Each frame that arrives while playing sets the timer for the next, so a slow kernel keeps up.
  function playOn() {
    timer = setTimeout(() => go(model.get("index") + 1), PAUSE_MS);
  }

  function play() {
    part("play").textContent = "Pause";
    playOn();
    go(model.get("index") < last() ? model.get("index") + 1 : 0);
  }

  function jump(index) {
    pause();
    go(index);
  }

  function show(frame) {
    const picture = part("picture");
    const { scrollLeft, scrollTop } = picture;
    picture.replaceChildren(new DOMParser().parseFromString(frame.svg, "image/svg+xml").documentElement);
    picture.scrollTo(scrollLeft, scrollTop);
    part("slider").max = last();
    part("slider").value = model.get("index");
    part("count").textContent = `step ${frame.index + 1} of ${frame.count}`;
    for (const name of ["heading", "sentence", "verdict", "score"]) part(name).textContent = frame[name];
    part("verdict").dataset.tone = frame.tone;
    part("back").setAttribute("aria-disabled", frame.index === 0);
    part("forward").setAttribute("aria-disabled", frame.index === last());
    part("quiz").checked = frame.is_quiz;
    part("asking").hidden = !frame.is_quiz;
    ask(frame);
    keepInView();
    clearTimeout(timer);
    if (timer && frame.index < last() && !frame.question) playOn();
    else pause();
  }

  // The focus goes to each question as it comes, and then back to Forward, so Enter does it all.
  function ask({ question, index }) {
    const [form, focus] = [part("question"), document.activeElement];
    const isLed = form.contains(focus) || (question && [part("forward"), part("play")].includes(focus));
    if (isLed) part("forward").focus({ preventScroll: true });
    form.replaceChildren();
    if (!question) return;
    const label = form.appendChild(make("label", "", `${question.prompt} `));
    const box = question.choices.length ? null : label.appendChild(make("input", ""));
    form.append(...(box ? ["Check"] : question.choices).map((text) => make("button", "", text)));
    form.onsubmit = (event) => {
      event.preventDefault();
      request({ action: "answer", index, reply: box ? box.value : event.submitter.textContent });
    };
    // The notebook keeps Enter from submitting a form in the usual way.
    box?.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !isPlain(event)) return;
      event.preventDefault();
      form.requestSubmit();
    });
    if (isLed) form.elements[0].focus({ preventScroll: true });
  }

  // The picture scrolls to the current node. The page moves only for someone using this widget.
  function keepInView() {
    const picture = part("picture");
    const node = picture.querySelector("[aria-current]")?.getBoundingClientRect();
    if (!node) return;
    const frame = picture.getBoundingClientRect();
    picture.scrollBy(
      shift(node.left - frame.left, node.width, picture.clientWidth),
      shift(node.top - frame.top, node.height, picture.clientHeight),
    );
    if (root.contains(document.activeElement) && timer === null) reveal();
  }

  const reveal = () => root.scrollIntoView({ block: "nearest" });
  root.addEventListener("keydown", (event) => {
    if (isUndo(event)) part("question").reset();
    if (!(event.key in STEPS && isPlain(event)) || isForTheQuestion(event)) return;
    event.preventDefault();
    if (event.target !== part("slider")) part("forward").focus({ preventScroll: true });
    jump(model.get("index") + STEPS[event.key]);
  });
  part("back").onclick = () => jump(model.get("index") - 1);
  part("forward").onclick = () => jump(model.get("index") + 1);
  part("play").onclick = () => (timer ? pause() : play());
  part("slider").oninput = (event) => jump(Number(event.target.value));
  part("quiz").onchange = (event) => set("quiz", event.target.checked);
  part("whole").onchange = (event) => part("picture").classList.toggle("lazytree-whole", event.target.checked);
  root.querySelector(".lazytree-controls").addEventListener("click", reveal);
  const resizing = new ResizeObserver(keepInView);
  resizing.observe(part("picture"));
  part("whole").addEventListener("change", keepInView);
  return () => {
    pause();
    resizing.disconnect();
    disconnect();
  };
}

// ← and → move through what has been typed, or from one choice to another. Other keys step.
function isForTheQuestion(event) {
  const { target, key } = event;
  if (target.type === "text") return target.value !== "" && ["ArrowLeft", "ArrowRight", "Home", "End"].includes(key);
  const choices = [...(target.form?.querySelectorAll("button") ?? [])];
  const next = choices.indexOf(target) + { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (choices.length < 2 || !(next >= 0)) return false;
  event.preventDefault();
  choices[next % choices.length].focus();
  return true;
}

// How far to scroll along one axis: not at all while a node is well inside, else to its middle.
function shift(start, size, room) {
  const margin = Math.min(110, (room - size) / 2); // Enough to show its parent's value.
  return start < margin || start + size > room - margin ? start + (size - room) / 2 : 0;
}

export default { initialize, render };
