// What both widgets start with. A widget is live only while its kernel answers. Until then, and
// after, it takes no input, and the still picture that base.py put beside it shows in its place.

function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// Put `html` in `el`, and call `show` with each value of `trait` while the widget is live.
function connect({ model, el }, kind, html, trait, show) {
  const root = make("div", `lazytree-widget ${kind}`);
  root.innerHTML = html;
  root.dataset.lmSuppressShortcuts = "true"; // Keys pressed here are not for the notebook.
  const hideStill = make("style", "");
  el.append(root, hideStill);
  const update = () => root.inert || show(model.get(trait));

  function setLive(name) {
    root.inert = !name;
    root.classList.toggle("lazytree-live", Boolean(name));
    hideStill.textContent = name ? `.${name} { display: none }` : "";
    update();
  }

  function send(message) {
    try {
      model.send(message);
    } catch {
      sleep(); // The kernel is gone.
    }
  }

  const wake = (answer) => setLive(answer.name);
  const sleep = () => setLive(null);

  function greet() {
    sleep();
    send({ action: "hello" });
  }

  const listeners = { "msg:custom": wake, comm_live_update: sleep, [`change:${trait}`]: update };
  const shutdown = model.widget_manager?.kernel?.disposed; // Not every front end has this signal.
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  shutdown?.connect(sleep);
  greet();
  return {
    root,
    send,
    part: (name) => root.querySelector(`[data-part="${name}"]`),
    disconnect() {
      for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
      shutdown?.disconnect(sleep);
    },
  };
}
