import { drawCardRuns } from "../shared/card-lists.js";

drawCardRuns(document);

// `/rules/#razz` opens that game.
const linked = document.getElementById(location.hash.slice(1));
if (linked instanceof HTMLDetailsElement) linked.open = true;
