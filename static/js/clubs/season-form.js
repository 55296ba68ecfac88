// Shows a worked example of a season's points as they are typed. The site works it out, as it does the real ones.
import { byId, el } from "../shared/dom.js";
import { getFragment, reasonOf } from "../shared/http.js";

const PAUSE_MS = 250;

const scoring = byId("scoring");
const example = byId("example");
let timer = 0;
let latest = 0;

async function showExample() {
  const fields = [...scoring.querySelectorAll("select"), ...scoring.querySelectorAll("input")];
  const query = new URLSearchParams(fields.map(({ name, value }) => [name, value]));
  const asked = ++latest;
  const answer = await getFragment(`${example.dataset.url}?${query}`).catch((error) =>
    el("p", { class: "notice warning" }, reasonOf(error)),
  );
  if (asked === latest) example.replaceChildren(answer);
}

scoring.addEventListener("input", () => {
  // The example now says what is wrong, so the errors of the last attempt to save would only be stale.
  for (const errors of scoring.querySelectorAll(".errorlist")) errors.remove();
  clearTimeout(timer);
  timer = window.setTimeout(showExample, PAUSE_MS);
});
if (!scoring.querySelector(".errorlist")) showExample();
