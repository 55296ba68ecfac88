// A ledger's page, and the list of a player's games.
import { localTimes } from "../shared/times.js";
import { liveLedger } from "./ledger.js";

const ledger = document.querySelector(".ledger");
if (ledger instanceof HTMLElement) liveLedger(ledger, () => location.pathname, location.search);

localTimes(document);
