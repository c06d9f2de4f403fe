// One message at a time, in the corner of the page.

let shown = null;

// Jupyter cuts a message short at 140 characters.
export function tell(message, ...actions) {
  dismiss();
  const options = { autoClose: false, actions };
  shown = window.jupyterapp.commands.execute("apputils:notify", { message, type: "warning", options });
}

export function dismiss() {
  shown?.then((id) => window.jupyterapp.commands.execute("apputils:dismiss-notification", { id }));
  shown = null;
}
