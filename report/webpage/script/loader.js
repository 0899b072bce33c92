// Unpacks the page's data if it is compressed, and then starts the other scripts. Those expect the data to be there.
"use strict";

/* exported decompress, dataText */

/** @param {string} base64 */
function decompress(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Response(stream).text();
}

let dataText = "";

/** @param {string} json */
function startWith(json) {
  dataText = json;
  // The page's security policy allows this one text as a script.
  const script = document.createElement("script");
  script.textContent = document.getElementById("program")?.textContent ?? "";
  document.body.append(script);
}

const dataElement = /** @type {HTMLElement} */ (document.getElementById("data"));
if (dataElement.dataset.encoding === "deflate") {
  void decompress(dataElement.textContent ?? "").then(startWith);
} else {
  startWith(dataElement.textContent ?? "");
}
