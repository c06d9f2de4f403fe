// What both widgets start with. A widget is live only while its kernel answers. Until then, and
// after, it takes no input, and the still picture that widget.py put beside it shows in its place.

const PATIENCE_MS = 600;

function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// A notebook that has been opened again no longer knows which output a display id means. So here
// each new still is put in the place of the old one, in the front ends that give access to them.
function initialize({ model }) {
  const name = model.get("_name");
  const { kernel, context } = model.widget_manager ?? {};
  const html = (output) => String(output.data?.["text/html"]);

  function keepStill(_, { content }) {
    if (content.transient?.display_id !== name) return;
    for (const { outputs } of context.model.cells) {
      outputs?.toJSON().forEach((old, at) => {
        if (!html(old).includes(`lazytree-still ${name}`) || html(old) === html(content)) return;
        outputs.set(at, { ...old, data: content.data });
      });
    }
  }

  if (!context?.model?.cells) return;
  kernel?.iopubMessage.connect(keepStill);
  model.send({ action: "still" }); // The widget may have changed since the file was saved.
  return () => kernel?.iopubMessage.disconnect(keepStill);
}

// Put `html` in `el`, and call `show` with each value of `trait` while the widget is live.
function connect({ model, el }, kind, html, trait, show) {
  const root = make("div", `lazytree-widget ${kind}`);
  root.innerHTML = html;
  root.tabIndex = -1; // A click anywhere on it gives it the keys.
  root.addEventListener("keydown", shareKeys);
  const hideStill = make("style", "");
  const waiting = root.appendChild(make("p", "lazytree-waiting"));
  waiting.ariaLive = "polite";
  el.append(root, hideStill);
  const update = () => root.inert || show(model.get(trait));
  let timer = null;

  function setLive(isLive) {
    root.inert = !isLive;
    root.classList.toggle("lazytree-live", isLive);
    hideStill.textContent = isLive ? `.${model.get("_name")} { display: none }` : "";
    update();
  }

  function send(message) {
    try {
      model.send(message);
    } catch {
      sleep(); // The kernel is gone.
    }
  }

  // Messages are answered in turn, so a ping that waits means that what came before it waits too.
  function expectAnswer() {
    timer ??= setTimeout(() => (waiting.textContent = "Waiting for Python, which is busy…"), PATIENCE_MS);
    send({ action: "ping" });
  }

  function hear({ answers }) {
    clearTimeout(timer);
    timer = null;
    waiting.textContent = "";
    if (answers === "hello") setLive(true);
  }

  const sleep = () => setLive(false);
  const listeners = { "msg:custom": hear, comm_live_update: sleep, [`change:${trait}`]: update };
  const shutdown = model.widget_manager?.kernel?.disposed; // Not every front end has this signal.
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  shutdown?.connect(sleep);
  sleep();
  send({ action: "hello" });
  return {
    root,
    send,
    request(message) {
      send(message);
      expectAnswer();
    },
    set(name, value) {
      model.set(name, value);
      model.save_changes();
      expectAnswer();
    },
    part: (name) => root.querySelector(`[data-part="${name}"]`),
    disconnect() {
      for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
      shutdown?.disconnect(sleep);
    },
  };
}
