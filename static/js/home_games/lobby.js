// The front page. It keeps the lobby up to date.
import { drawCardRuns } from "../shared/card-lists.js";
import { follow } from "../shared/changes.js";
import { byId } from "../shared/dom.js";
import { getFragment } from "../shared/http.js";
import { morph } from "../shared/morph.js";
import { localTimes } from "../shared/times.js";

const lobby = byId("lobby");

async function redraw() {
  const fresh = await getFragment(lobby.dataset.source ?? "");
  localTimes(fresh);
  morph(lobby, fresh);
}

drawCardRuns(document);
localTimes(lobby);
follow(() => "/lobby/", redraw, { onOutcome: (error) => (byId("offline").hidden = error === null) });
