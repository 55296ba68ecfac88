// The history pages other than the replayer. They all work without this script.
import { preferences } from "../play/preferences.js";
import { drawCardRuns } from "../shared/card-lists.js";
import { localTimes } from "../shared/times.js";
import { listOn, noteList } from "./last-list.js";

document.body.classList.toggle("four-colour", preferences.fourColour);
drawCardRuns(document);
localTimes(document);

if (document.querySelector(".hand-list")) addEventListener("pageshow", () => noteList(listOn(document, location.href)));

const filter = document.querySelector(".hand-filter form");
if (filter instanceof HTMLFormElement) {
  filter.addEventListener("formdata", ({ formData }) => {
    const hasDays = formData.get("since") || formData.get("until");
    formData.set("zone", hasDays ? Intl.DateTimeFormat().resolvedOptions().timeZone : "");
    for (const [name, value] of [...formData]) if (!value) formData.delete(name);
  });
}
