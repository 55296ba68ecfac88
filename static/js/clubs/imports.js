// The pages of an import: files can be dropped on the form, and the progress follows the worker.
import { byId } from "../shared/dom.js";

const POLL_MS = 1000;

const upload = document.getElementById("upload");
if (upload instanceof HTMLFormElement) takeFiles(upload);
if (document.getElementById("progress")) setTimeout(followProgress, POLL_MS);

/** @param {HTMLFormElement} form */
function takeFiles(form) {
  const input = /** @type {HTMLInputElement} */ (byId("files"));
  const area = /** @type {HTMLElement} */ (input.parentElement);
  const isTooMuch = () => {
    const files = [...(input.files ?? [])];
    const size = files.reduce((sum, file) => sum + file.size, 0);
    return size > Number(form.dataset.mostBytes) || files.length > Number(form.dataset.mostFiles);
  };
  input.addEventListener("change", () => (byId("too-much").hidden = !isTooMuch()));
  form.addEventListener("submit", (event) => isTooMuch() && event.preventDefault());

  // A file that misses the area would otherwise replace the page.
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    area.classList.add("is-over");
  });
  document.addEventListener("dragleave", () => area.classList.remove("is-over"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    area.classList.remove("is-over");
    if (!event.dataTransfer?.files.length) return;
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change"));
  });
}

/** The page is loaded again once the import has gone on to its next stage. */
async function followProgress() {
  const shown = byId("progress");
  const answer = document.hidden ? null : await fetch(location.href).catch(() => null);
  if (answer && answer.status < 500) {
    const latest = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("progress");
    if (!latest || latest.dataset.stage !== shown.dataset.stage) return location.reload();
    for (const part of ["progress", "#done-so-far"]) {
      shown.querySelector(part)?.replaceWith(latest.querySelector(part) ?? "");
    }
  }
  setTimeout(followProgress, POLL_MS);
}
