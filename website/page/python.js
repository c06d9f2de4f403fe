// The page's end of the worker in which Python runs. `kernel/worker.mjs` is the other end.

const PRINT_EVERY = 100; // milliseconds

// It sends "died", whose detail is "crash" or "memory".
export const python = Object.assign(new EventTarget(), { stop() {}, forgetStop() {} });

// JupyterLite has a second way to talk to its worker, on a host that sends special headers.
Object.defineProperty(window, "crossOriginIsolated", { value: false });

window.Worker = class extends Worker {
  #printed = null;

  constructor(...options) {
    super(...options);
    this.addEventListener("message", (event) => event.isTrusted && this.#hear(event));
  }

  #hear(event) {
    const news = event.data.lazytree;
    if (news?.flag) {
      python.stop = () => URL.revokeObjectURL(news.flag);
      python.forgetStop = () => this.postMessage("forget the stop");
    } else if (news?.died) {
      python.dispatchEvent(new CustomEvent("died", { detail: news.died }));
    } else if (news?.printed) {
      this.#hold(news.printed);
    } else {
      this.#show(); // JupyterLite hears this message next, so the order is kept.
    }
  }

  // A notebook takes milliseconds over each message, so rapid printing is joined up. That is done
  // here, because Python may go on into a loop in which it would never send what it had held.
  #hold(printed) {
    if (this.#printed?.name === printed.name) {
      this.#printed.text += printed.text;
    } else {
      this.#show();
      this.#printed = printed;
      setTimeout(() => this.#show(), PRINT_EVERY);
    }
  }

  #show() {
    if (!this.#printed) return;
    const _kernelMessage = { type: "stream", bundle: this.#printed };
    this.#printed = null;
    this.dispatchEvent(new MessageEvent("message", { data: { _kernelMessage } }));
  }
};
