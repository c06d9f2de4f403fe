// Which keys a widget keeps. Any that reached the notebook could cut, merge or undo the cell.

const hasControl = (event) => event.ctrlKey || event.metaKey;
const isPlain = (event) => !(hasControl(event) || event.altKey || event.shiftKey);
// On a keyboard with another alphabet, a shortcut goes by the place of the key.
const letterOf = (event) => (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
const isUndo = (event) => hasControl(event) && !event.shiftKey && !event.altKey && letterOf(event) === "z";

// The notebook gets only the keys that save and run. Escape gives it back the rest.
function shareKeys(event) {
  const letter = hasControl(event) && !event.altKey ? letterOf(event) : "";
  const runs = event.key === "Enter" && !isPlain(event);
  const cancel = () => event.preventDefault();
  if (!(runs || letter === "s")) event.stopPropagation();
  // The browser has an undo and a redo of its own, which would reach the typing in the cell.
  if (letter === "z" || letter === "y" || (event.key === "Enter" && event.repeat)) cancel();
  // An Enter that runs must not click. The notebook ignores a cancelled key, so it goes first.
  if (runs) window.addEventListener("keydown", cancel, { once: true });
  if (event.key !== "Escape") return;
  const cell = event.target.closest(".jp-Cell");
  cell ? cell.focus({ preventScroll: true }) : event.target.blur();
}
