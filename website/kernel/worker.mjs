// Starts Python, in the worker that JupyterLite makes for it. `page/python.js` is the other end.

import { loadPyodide as load } from "./pyodide.mjs";

const [SIGINT, SIGUSR1] = [2, 10];
const LOOK_EVERY = 200; // milliseconds
// Past the first, Python gets an error, and has room to report it. At the second, Pyodide's
// addresses turn negative, and it goes wrong without a word.
const [MEMORY_TO_USE, MEMORY_THAT_WORKS] = [2 ** 30, 2 ** 31];

const beside = (name) => new URL(name, import.meta.url);
const tellPage = (news) => postMessage({ lazytree: news });
const print = (name, text) => tellPage({ printed: { name, text } });

export async function loadPyodide(options) {
  const kernel = fetch(beside("kernel.tar.xz")).then((response) => response.arrayBuffer());
  // JupyterLite is told that its packages come with Pyodide. They are in that one archive.
  const pyodide = await withPackedWasm(() => load({ ...options, packages: [] }));
  const extractDir = pyodide.runPython("__import__('site').getsitepackages()[0]");
  pyodide.unpackArchive(await kernel, "tar", { extractDir });
  pyodide.pyimport("website.kernel").start({ download, print, memorySignal: SIGUSR1 });
  // JupyterLite would put a function of its own here, which tells the student nothing.
  Object.defineProperty(pyodide._api, "on_fatal", { get: () => () => tellPage({ died: "crash" }), set() {} });
  pyodide.setInterruptBuffer(signals(watchForStop(), watchMemory()));
  return pyodide;
}

// Python itself is a third of the size when packed, and not every host would pack it for us.
async function withPackedWasm(start) {
  const plain = fetch;
  self.fetch = async (url, options) => {
    if (!String(url).endsWith(".wasm")) return plain(url, options);
    const unpacked = (await plain(`${url}.deflated`)).body.pipeThrough(new DecompressionStream("deflate"));
    return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
  };
  return start().finally(() => (self.fetch = plain));
}

// The bytes at an address, or undefined. It blocks, since running Python cannot await anything.
function download(address) {
  const request = new XMLHttpRequest();
  request.open("GET", beside(address), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch (error) {
    if (error.name !== "NetworkError") throw error;
  }
  return request.status === 200 ? request.response : undefined;
}

// Pyodide asks for shared memory here, which needs headers that GitHub Pages does not send. But all
// that it does, as Python runs, is to read a signal's number from item 0, and clear it.
function signals(isStopped, isMemoryFull) {
  let nextLook = 0;
  return {
    get 0() {
      if (Date.now() < nextLook) return 0;
      nextLook = Date.now() + LOOK_EVERY;
      return isStopped() ? SIGINT : isMemoryFull() ? SIGUSR1 : 0;
    },
    set 0(_) {},
  };
}

// A busy worker gets no messages, but it can see that the page has revoked an address.
function watchForStop() {
  let flag;
  function raiseFlag() {
    flag = URL.createObjectURL(new Blob(["go on"]));
    tellPage({ flag });
    return true;
  }
  raiseFlag();
  addEventListener("message", ({ data }) => data === "forget the stop" && raiseFlag());
  return () => !download(flag) && raiseFlag();
}

function watchMemory() {
  let isFull = false;
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const size = this.buffer.byteLength + pages * 2 ** 16;
    try {
      if (size >= MEMORY_THAT_WORKS) throw new RangeError("Out of memory");
      isFull = size > MEMORY_TO_USE;
      return grow.call(this, pages);
    } catch (error) {
      tellPage({ died: "memory" });
      throw error;
    }
  };
  return () => isFull && !(isFull = false);
}
