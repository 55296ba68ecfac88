// The replayer's bookmark button.
import { post, reasonOf } from "../shared/http.js";

export function startBookmark() {
  const button = document.getElementById("bookmark");
  button?.addEventListener("click", async () => {
    const on = String(button.getAttribute("aria-pressed") !== "true");
    try {
      await post(button.dataset.url ?? "", { on });
      button.setAttribute("aria-pressed", on);
    } catch (error) {
      alert(reasonOf(error));
    }
  });
}
