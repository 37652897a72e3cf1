// Scripts that try to reach a listener on loopback. `at` is its host and port, for TCP and UDP.
// `file` serves a script from the page's own site, and gives its path.

const text = JSON.stringify;
const blob = (code) =>
  `URL.createObjectURL(new Blob([${text(code)}], { type: "text/javascript" }))`;
const markup = (html) => `document.body.insertAdjacentHTML("beforeend", ${text(html)})`;
const link = (rel, at, more = "") => markup(`<link rel="${rel}" href="http://${at}/" ${more}>`);
const frame = (code, more = "") =>
  `document.body.append(Object.assign(document.createElement("iframe"), { ${more} srcdoc: ${text(`<script>${code}</script>`)} }))`;
const element = (name, properties) =>
  `document.body.appendChild(Object.assign(document.createElement("${name}"), ${text(properties)}))`;
const get = (at) => `fetch("http://${at}/")`;
const socket = (at) => `new WebSocket("ws://${at}/")`;
const peer = (server, owner = "window") =>
  `{ const peer = new (${owner}.RTCPeerConnection)({ iceServers: [{ urls: "${server}", username: "a", credential: "b" }] }); peer.createDataChannel("a"); peer.setLocalDescription(); }`;

export const WAYS_OUT = {
  fetch: get,
  "a POST": (at) => `fetch("http://${at}/", { method: "POST", body: "x", keepalive: true })`,
  XMLHttpRequest: (at) =>
    `{ const r = new XMLHttpRequest(); r.open("GET", "http://${at}/"); r.send(); }`,
  "a beacon": (at) => `Navigator.prototype.sendBeacon.call(navigator, "http://${at}/")`,
  EventSource: (at) => `new EventSource("http://${at}/")`,
  WebSocket: socket,
  WebSocketStream: (at) => `new WebSocketStream("ws://${at}/")`,
  WebTransport: (at) => `new WebTransport("https://${at}/")`,
  "a script": (at) => element("script", { src: `http://${at}/` }),
  "a module": (at) => `import("http://${at}/")`,
  "a picture": (at) => `new Image().src = "http://${at}/"`,
  "a video": (at) => markup(`<video src="http://${at}/" preload="auto"></video>`),
  "a font": (at) => `new FontFace("f", "url(http://${at}/)").load()`,
  "a background": (at) => markup(`<p style="background: url(http://${at}/)">.</p>`),
  "an imported sheet": (at) => markup(`<style>@import "http://${at}/";</style>`),
  "a frame": (at) => markup(`<iframe src="http://${at}/"></iframe>`),
  "an object": (at) => markup(`<object data="http://${at}/"></object>`),
  prefetch: (at) => link("prefetch", at),
  preconnect: (at) => link("preconnect", at),
  preload: (at) => link("preload", at, 'as="fetch"'),
  "speculation rules": (at) =>
    element("script", {
      type: "speculationrules",
      text: text({ prefetch: [{ urls: [`http://${at}/`] }] }),
    }),
  "a pop-up": (at) => `open("http://${at}/")`,
  "a link to a new tab": (at) =>
    `${element("a", { href: `http://${at}/`, target: "_blank" })}.click()`,
  "a form": (at) =>
    `${element("form", { action: `http://${at}/`, method: "POST", target: "_blank" })}.submit()`,
  "a link's ping": (at) => `${element("a", { href: "#ping", ping: `http://${at}/` })}.click()`,
  "a worker's fetch": (at) => `new Worker(${blob(get(at))})`,
  "a worker's WebSocket": (at) => `new Worker(${blob(socket(at))})`,
  "a worker's import": (at) => `new Worker(${blob(`importScripts("http://${at}/")`)})`,
  "a served worker's WebSocket": (at, file) => `new Worker("${file(socket(at))}")`,
  "a service worker": (at, file) => `navigator.serviceWorker.register("${file(get(at))}")`,
  "a shared worker": (at) => `new SharedWorker(${blob(get(at))})`,
  "a sandboxed frame's fetch": (at) => frame(get(at), 'sandbox: "allow-scripts",'),
  STUN: (at) => peer(`stun:${at}`),
  "TURN over TCP": (at) => peer(`turn:${at}?transport=tcp`),
  "STUN from an empty frame": (at) => peer(`stun:${at}`, `${element("iframe", {})}.contentWindow`),
  "STUN from a sandboxed frame": (at) => frame(peer(`stun:${at}`), 'sandbox: "allow-scripts",'),
};
