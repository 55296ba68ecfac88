// The sheet in which a host pins the link to a voice call, at a cash table or a tournament.
import { byId } from "./dom.js";
import { getJson, post, reasonOf } from "./http.js";
import { sheet } from "./sheets.js";

/** @param {() => string} address Where the link is read and pinned. It changes with the table's link. */
export function startCallForm(address) {
  const field = byId("call-link", HTMLInputElement);
  /** @param {unknown} error */
  const complain = (error) => (byId("call-problem").textContent = reasonOf(error));
  /** @param {string} link */
  const pin = (link) => post(address(), { link }).then(() => sheet("call-sheet").close(), complain);

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-opens=call-sheet]"))) return;
    field.value = byId("call-problem").textContent = "";
    getJson(address()).then(({ call }) => {
      field.value ||= call?.link ?? "";
      byId("call-unpin").hidden = !call;
    }, complain);
  });
  byId("call-unpin").addEventListener("click", () => pin(""));
  byId("call-form").addEventListener("submit", (event) => {
    event.preventDefault();
    pin(field.value);
  });
}
