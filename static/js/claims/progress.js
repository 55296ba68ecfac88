// The page on which someone waits for their place. It goes to the game once they have it.
import { follow } from "../shared/changes.js";
import { byId } from "../shared/dom.js";
import { getFragment } from "../shared/http.js";

const { stage, source = "", onward = "" } = byId("progress").dataset;

async function check() {
  const now = (await getFragment(location.pathname)).getElementById("progress")?.dataset.stage;
  if (now === "granted") location.replace(onward);
  else if (now !== stage) location.reload();
}

if (stage === "granted") location.replace(onward);
else if (stage === "open" || stage === "agreed") follow(() => source, check);
