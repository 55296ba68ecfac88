// Keeps the form for a new tournament in step with itself. The server checks everything again.
import { editList } from "../home_games/settings-form.js";
import { formatChips } from "../shared/amounts.js";
import { oneAtATime } from "../shared/changes.js";
import { byId, fill } from "../shared/dom.js";
import { gettext, interpolate, ngettext } from "../shared/gettext.js";
import { post } from "../shared/http.js";
import { Editor } from "./editor.js";

/**
 * @typedef {object} Preview
 * @property {Record<string, string>} estimates
 * @property {{row?: number, reason?: string, message: string}} [problem]
 * @property {string} rows
 * @property {string[]} notes
 * @property {boolean} big_blind_ante
 */

const form = byId("new-tournament", HTMLFormElement);
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @type {Record<string, {stack: number, rows: string}>} */
const presets = JSON.parse(form.dataset.presets ?? "");
const paste = byId("paste", HTMLTextAreaElement);
const usualStack = presets.turbo.stack;
let isEdited = field("structure").value === "custom";

/**
 * @param {string} levels
 * @returns {Promise<Preview>}
 */
async function preview(levels) {
  const fields = { levels, players: field("players").value, starting_stack: field("starting_stack").value };
  return (await post(form.dataset.preview ?? "", fields)).json();
}

const estimate = oneAtATime(async () => {
  const { text } = editor;
  const { estimates, problem } = await preview(text);
  if (field("structure").value !== "custom" && !isEdited) delete estimates.custom;
  for (const label of form.querySelectorAll("[data-estimate]"))
    fill(label, estimates[label.getAttribute("data-estimate") ?? ""]);
  if (text === editor.text) editor.showProblem(problem);
});

const editor = new Editor(() => {
  isEdited = true;
  estimate();
});

const readPaste = oneAtATime(async () => {
  const pasted = paste.value;
  if (!pasted.trim() || pasted === paste.dataset.read) return;
  const { problem, rows, notes, big_blind_ante } = await preview(pasted);
  paste.dataset.read = pasted;
  paste.setAttribute("aria-invalid", String(Boolean(problem)));
  paste.setCustomValidity(problem ? gettext("Correct these rows, or clear them.") : "");
  byId("paste-outcome").className = problem ? "errorlist" : "helptext";
  if (problem) fill(byId("paste-outcome"), problem.message);
  else {
    editor.text = rows;
    isEdited = true;
    field("big_blind_ante").checked ||= big_blind_ante;
    const count = rows.match(/^\d/gm)?.length ?? 0;
    const read = interpolate(ngettext("Read %(count)s level.", "Read %(count)s levels.", count), { count });
    fill(byId("paste-outcome"), [read, ...notes].join(" "));
    estimate();
  }
});

function update() {
  const [game, start, structure] = ["game", "start", "structure"].map((name) => field(name).value);
  const isMix = field("game").querySelector(":checked")?.parentElement?.querySelector('[value="rotation"]');
  const shown = {
    rotation: game === "rotation",
    orbit: isMix,
    schedule: start === "time",
    "field-size": start !== "full",
    editor: structure === "custom",
  };
  for (const [id, isShown] of Object.entries(shown))
    byId(id).hidden = !isShown && !(id !== "editor" && byId(id).querySelector("ul.errorlist"));
  paste.disabled = !shown.editor;
  field("starts_at").disabled = !(field("starts_at").required = shown.schedule);
  fill(/** @type {Element} */ (field("players").labels?.[0]), start === "full" ? gettext("Players") : gettext("Players expected"));
  field("starting_stack").placeholder = formatChips(presets[structure]?.stack ?? usualStack);
  if (!isEdited && structure in presets) editor.text = presets[structure].rows;
}

/** The next full hour that is at least half an hour away, as the field writes it. */
function soon() {
  const time = new Date(Date.now() + 90 * 60_000);
  time.setMinutes(0);
  return inLocalTime(time);
}

/** @param {Date} time */
const inLocalTime = (time) => new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

form.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement) || !target.name) return;
  // A preset's levels go with its stack.
  if (target.value === "custom" && !isEdited && field("starting_stack").placeholder !== formatChips(usualStack))
    field("starting_stack").value ||= field("starting_stack").placeholder;
  update();
  if (["players", "starting_stack", "structure"].includes(target.name)) estimate();
});
paste.addEventListener("input", () => {
  if (!paste.value.trim()) {
    paste.setCustomValidity("");
    paste.removeAttribute("aria-invalid");
    delete paste.dataset.read;
    fill(byId("paste-outcome"));
  }
  readPaste();
});
byId("levels").addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  if (!/[\t\n]/.test(text.trim())) return;
  event.preventDefault();
  paste.value = text;
  paste.focus();
  readPaste();
});
form.addEventListener("submit", () => {
  field("levels").value = editor.text;
  field("minutes_east").value = String(-new Date(field("starts_at").value).getTimezoneOffset() || 0);
});

editor.text = field("levels").value.trim();
editList(byId("game-list"), update);
byId("levels-text").hidden = true;
byId("levels-grid").hidden = false;
if (form.dataset.startsAt) field("starts_at").value = inLocalTime(new Date(form.dataset.startsAt));
field("starts_at").value ||= soon();
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
fill(byId("zone"), interpolate(gettext("In your time zone, %(zone)s. Players see it in theirs."), { zone }));
update();
/** @type {HTMLElement | null} */ (form.querySelector('input[aria-invalid="true"], select[aria-invalid="true"]'))?.focus();
estimate().then(() => form.querySelector("#editor:not([hidden]) .is-faulty")?.querySelector("input")?.focus());
