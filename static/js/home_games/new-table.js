// The page on which a host opens a table.
import { guideSettings } from "./settings-form.js";

const form = document.querySelector(".settings-form");
if (form instanceof HTMLFormElement) guideSettings(form);
