// Copy and Share buttons. Each names the text area that it takes its text from.
import { gettext } from "./gettext.js";

/** @param {ParentNode} root */
export function offerSharing(root) {
  for (const button of root.querySelectorAll("button")) {
    const id = button.dataset.copy ?? button.dataset.share;
    if (!id) continue;
    const source = () => /** @type {HTMLTextAreaElement} */ (document.getElementById(id));
    if (button.dataset.copy) {
      const label = button.textContent;
      button.setAttribute("aria-live", "polite");
      button.addEventListener("click", async () => {
        const isCopied = await copy(source());
        if (isCopied) button.focus();
        button.textContent = isCopied ? gettext("Copied") : gettext("Copy the selected text");
      });
      button.addEventListener("blur", () => (button.textContent = label));
    } else if ("share" in navigator) {
      const { title } = button.dataset;
      button.hidden = false;
      // `share` rejects when the player closes the share sheet, which needs no answer.
      button.addEventListener("click", () =>
        navigator.share(title ? { title, url: source().value } : { text: source().value }).catch(() => {}),
      );
    }
  }
}

/**
 * Plain HTTP has no clipboard API. There `execCommand` works, as long as the text is selected and visible.
 * @param {HTMLInputElement | HTMLTextAreaElement} source
 */
export async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.value);
    return true;
  } catch {
    source.closest("details")?.setAttribute("open", "");
    source.focus({ preventScroll: true });
    source.setSelectionRange(0, source.value.length);
    return document.execCommand("copy");
  }
}
