// What the site adds to Jupyter's pages. Jupyter starts only when this module has finished loading.

import { claim, handOver } from "./one-tab.js";
import { watchKernel } from "./kernel.js";
import { tell } from "./messages.js";
import { joinSavedLines, saveInTurn } from "./saving.js";

const isListOfFiles = /\/tree\/[^/]*$/.test(location.pathname);
const path = new URLSearchParams(location.search).get("path");
if (path && !isListOfFiles) await claim(path);

// Jupyter sets this just before it starts.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app });
    joinSavedLines(app.serviceManager.contents);
    app.restored.then(() => addToPage(app));
  },
});

async function addToPage(app) {
  navigator.storage?.persist();
  if (!isSecureContext) {
    tell("Files that Python saves will not appear here, because this site's host needs HTTPS. Tell your teacher. Notebooks are still saved.");
  }
  const bar = document.createElement("nav");
  bar.id = "lazytree-bar";
  bar.innerHTML = `<a href="../index.html">Contents and help</a>`;
  document.body.prepend(bar);
  new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(bar); // Jupyter must make room.
  if (isListOfFiles) return;

  const panel = app.shell.currentWidget ?? (await new Promise((opened) => {
    app.shell.currentChanged.connect(() => opened(app.shell.currentWidget));
  }));
  const { context } = panel;
  saveInTurn(context);
  await context.ready;
  bar.insertAdjacentHTML("beforeend", `
    <a href="../tree/index.html" target="_blank">Your files</a>
    <span>Only this browser has your work: <button>download it</button> when you stop.</span>`);
  bar.querySelector("button").onclick = () => app.commands.execute("docmanager:download");
  bar.querySelector("a").onclick = async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    await context.save(); // The last few seconds' work may not be saved yet.
    location.assign(event.target.href);
  };
  handOver(context.save);
  followRenaming(app, context);
  if (panel.content.model?.cells) watchKernel(app, panel);
}

function followRenaming(app, context) {
  const { pathname } = location;
  const setAddress = () => history.replaceState(null, "", `${pathname}?path=${encodeURIComponent(context.path)}`);
  context.pathChanged.connect(() => {
    setAddress();
    claim(context.path);
  });
  // The menu's command ends by going to an address that only a Jupyter server would have.
  app.commands.commandExecuted.connect((_, { id, result }) => id === "application:rename" && result.then(setAddress));
}
