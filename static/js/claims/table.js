// At a table: fetches the notices about places when the table says that there is news of one.
import { session } from "../play/page.js";
import { byId } from "../shared/dom.js";

const box = byId("claims");
/** Most tables never see a request, so they never load the module. */
const notices = () => import("./notices.js");
let hasHadFrame = Boolean(session.view);
let hadName = Boolean(session.you);

if (box.childElementCount || ("hosts" in box.dataset && "tournament" in box.dataset)) notices();

session.on("frame", (view, events) => {
  const isHost = view.hosts.includes(session.you?.id ?? "");
  const mayHaveMissedOne = hasHadFrame && !session.isContinuous && isHost;
  const hasNews = events.some((event) => event.type === "claimed" || (event.type === "host" && event.act === "hand_over"));
  hasHadFrame = true;
  if (session.you && (hasNews || mayHaveMissedOne)) notices().then(({ refresh }) => refresh());
});

session.on("hello", ({ you, log }) => {
  if (you && log.some((event) => event.type === "claimed")) notices().then(({ refresh }) => refresh());
  if (hadName && !you) location.reload(); // The login has ended, and the page says why when it is loaded.
  hadName = Boolean(you);
});
