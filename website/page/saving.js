// Mends how Jupyter reads and saves a file that is kept in the browser.

// A file may hold printed text as a list of lines, and Jupyter would show a comma between them.
export function joinSavedLines(contents) {
  const get = contents.get.bind(contents);
  contents.get = async (...request) => {
    const file = await get(...request);
    for (const output of file.content?.cells?.flatMap((cell) => cell.outputs ?? []) ?? []) {
      if (Array.isArray(output.text)) output.text = output.text.join("");
    }
    return file;
  };
}

// On a busy page a save is slow. A second one would take it for someone else's and say "File
// Changed", and what was typed meanwhile would be counted as saved.
export function saveInTurn(context) {
  const save = context.save.bind(context);
  let [last, changes] = [Promise.resolve(), 0];
  async function saveNow() {
    const before = changes;
    await save();
    if (changes !== before) context.model.dirty = true;
  }
  context.model.contentChanged.connect(() => changes++);
  context.save = () => (last = last.then(saveNow, saveNow));
  // A phone may close a tab that is out of sight, with no warning.
  document.addEventListener("visibilitychange", () => context.model.dirty && context.save());
}
