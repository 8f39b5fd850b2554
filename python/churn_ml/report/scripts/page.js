"use strict";
// The page is whole without scripts. They add to it, and write users' text only as textContent.

// Calls `start(element, data)` for each match, with what packing.py put in its data-packed.
function enhance(selector, start) {
  for (const element of document.querySelectorAll(selector)) {
    const bytes = Uint8Array.from(atob(element.dataset.packed), (one) => one.charCodeAt(0));
    const text = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
    new Response(text).json().then((data) => {
      start(element, data);
      element.removeAttribute("data-packed");
    });
  }
}

function create(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function written(number, digits = 0) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const size = Math.abs(number).toLocaleString("en-US", options);
  return (number < 0 && /[1-9]/.test(size) ? "\u2212" : "") + size;
}
