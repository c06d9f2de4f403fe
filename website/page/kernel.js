// What a notebook shows of its Python: which cells it has run, a stop that failed, and a crash.

import { dismiss, tell } from "./messages.js";
import { python } from "./python.js";

const TIME_TO_STOP = 3000; // milliseconds
const CAUSES = {
  crash: "Python crashed, and was restarted. Your writing is safe. Look for recursion that never ends, then run the cells above again.",
  memory: "Python filled the memory, and was restarted. Your writing is safe. Look for a list that never ends, then run the cells above again.",
};

export function watchKernel(app, panel) {
  markOldResults(panel);
  makeStopButtonStop(app, panel.sessionContext);
  restartAfterDeath(panel.sessionContext);
}

// A saved notebook has numbers and results from an earlier Python, which this one knows nothing of.
function markOldResults({ content, sessionContext }) {
  const codeCells = () => content.widgets.filter((cell) => cell.model.type === "code");
  const forgetRuns = () => codeCells().forEach((cell) => (cell.model.executionCount = null));
  function markCells() {
    for (const cell of codeCells()) {
      const { executionCount, executionState } = cell.model;
      cell.toggleClass("lazytree-not-run", !executionCount && executionState !== "running");
    }
  }
  content.modelContentChanged.connect(markCells);
  sessionContext.kernelChanged.connect(forgetRuns);
  sessionContext.statusChanged.connect((_, status) => status === "restarting" && forgetRuns());
  forgetRuns();
  markCells();
}

// By itself, JupyterLite's stop button only cancels the cells that wait.
function makeStopButtonStop(app, session) {
  let timer = null;
  const restart = { label: "Restart Python", commandId: "lazytree:restart" };
  const offerRestart = () => tell("The cell has not stopped. A restart will stop it, and what you have written stays. Then run the cells above it again.", restart);
  app.commands.addCommand(restart.commandId, { execute: () => session.restartKernel() });
  app.commands.commandExecuted.connect((_, { id }) => {
    // The menu's command calls this one too.
    if (id !== "notebook:interrupt-kernel" || session.session?.kernel?.status !== "busy") return;
    python.stop();
    clearTimeout(timer);
    timer = setTimeout(offerRestart, TIME_TO_STOP);
  });
  session.statusChanged.connect((_, status) => {
    if (timer === null || status === "busy") return;
    python.forgetStop(); // The cell may have ended before it looked, and the next must not be stopped.
    clearTimeout(timer);
    timer = null;
    dismiss();
  });
}

function restartAfterDeath(session) {
  let restarting = null;
  python.addEventListener("died", ({ detail: cause }) => {
    restarting ??= session.restartKernel().then(() => {
      restarting = null;
      tell(CAUSES[cause]);
      session.iopubMessage.connect(function untilNextCell(_, { header }) {
        if (header.msg_type !== "execute_input") return;
        session.iopubMessage.disconnect(untilNextCell);
        dismiss();
      });
    });
  });
}
