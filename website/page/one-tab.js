// A file is open in one tab at a time, since each tab would save its own copy over the other's.

const tabs = new BroadcastChannel("lazytree-tabs");
const site = new URL("..", import.meta.url);
let held = { name: null, release() {} };

// Waits until no other tab has this file, and then keeps it until the page closes or takes another.
export async function claim(path) {
  const name = `${site} ${path}`;
  if (!navigator.locks) return; // Only HTTPS has them, and the page warns of plain HTTP.
  const notice = noticeFor(name);
  const timer = setTimeout(() => document.body.append(notice), 1000); // A reload takes a moment.
  const release = await new Promise((granted) => navigator.locks.request(name, () => new Promise(granted)));
  clearTimeout(timer);
  notice.remove();
  held.release();
  held = { name, release };
}

// When another tab asks for the file, this one saves it, and then waits in its turn.
export function handOver(save) {
  tabs.onmessage = async ({ data: name }) => {
    if (name !== held.name) return;
    await save();
    location.reload();
  };
}

function noticeFor(name) {
  const notice = document.createElement("main");
  notice.id = "lazytree-elsewhere";
  notice.innerHTML = `
    <h1>This file is open in another tab</h1>
    <p>Go on there, or close that tab. Or move your work here: nothing that you wrote is lost, but Python starts afresh.</p>
    <p><button>Move it here</button> <a href="../index.html">Contents and help</a></p>`;
  notice.querySelector("button").onclick = () => tabs.postMessage(name);
  return notice;
}
