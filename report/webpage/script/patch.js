// Renders a site's patch, with buttons to copy and save it.
"use strict";

/* exported createPatch */

const patchFileName = "robots.patch";

/** @param {string} patch */
function createPatch(patch) {
  const command = createElement("code", {}, `patch robots.txt ${patchFileName}`);
  const help = createElement("p", {}, "Save this beside the site's robots.txt, and run ", command, ".");
  const box = createPatchBox(patch);
  const status = createElement("span", { class: "muted", role: "status" });
  const copy = createButton("Copy", async () => {
    status.textContent = await copyPatch(patch, box);
  });
  const save = createButton("Save", () => savePatch(patch));
  const buttons = createElement("p", {}, copy, save, status);
  // A text box prints only the lines that are in view.
  const forPrint = createElement("pre", {}, patch);
  return createElement("div", { class: "patch" }, help, buttons, box, forPrint);
}

/**
 * Returns a read-only text box, because the keyboard can select text in one.
 * @param {string} patch
 */
function createPatchBox(patch) {
  const rows = String(splitLines(patch).length + 1);
  const box = createElement("textarea", { readonly: "", rows, wrap: "off", "aria-label": "Patch" }, patch);
  return /** @type {HTMLTextAreaElement} */ (box);
}

/**
 * Copies the patch, and returns what to tell the reader.
 * @param {string} patch
 * @param {HTMLTextAreaElement} box
 */
async function copyPatch(patch, box) {
  const warning = patch.includes("\r") ? " Pasting can change this file's line ends, so Save is safer." : "";
  try {
    await navigator.clipboard.writeText(patch);
    return `Copied.${warning}`;
  } catch {
    // A page that is served without HTTPS has no clipboard.
    box.focus();
    box.select();
    return `Press Ctrl+C or ⌘C to copy it.${warning}`;
  }
}

/**
 * Downloads the patch itself. The text box has another text, because it turns each line end into a line feed.
 * @param {string} patch
 */
function savePatch(patch) {
  const address = URL.createObjectURL(new Blob([patch], { type: "text/x-diff" }));
  createElement("a", { href: address, download: patchFileName }).click();
  URL.revokeObjectURL(address);
}
