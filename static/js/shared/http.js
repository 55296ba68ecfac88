// Requests to the site. One that fails throws a `Refusal`, whose message is fit to show to the player.
import { gettext } from "./gettext.js";

export const UNREACHABLE = gettext("The site did not answer. Try again.");

const GET_TIMEOUT_MS = 15_000;
const POST_TIMEOUT_MS = 30_000;

/** @type {Record<number, string>} By HTTP status, for an answer that gives no reason of its own. */
const REASONS = {
  403: gettext("That is not allowed. If it should be, reload the page."),
  404: gettext("This is no longer open to you."),
};

/** Why the site, or a table, did not do what was asked. */
export class Refusal extends Error {
  /** @param {{code: string, message: string, context?: Record<string, unknown>, status?: number}} reason */
  constructor({ code, message, context = {}, status }) {
    super(message);
    this.code = code;
    this.context = context;
    this.status = status;
  }
}

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/** The token comes from the cookie, which is newer than the page if another tab has logged in since. */
export const csrfToken = () => /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1];

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @param {number[]} [alsoFine] Statuses of failure that come with an answer to show.
 */
async function request(url, options, alsoFine) {
  const signal = AbortSignal.timeout?.(options?.body ? POST_TIMEOUT_MS : GET_TIMEOUT_MS);
  const response = await fetch(url, { ...options, signal }).catch(() => {
    throw new Refusal({ code: "unreachable", message: UNREACHABLE });
  });
  if (response.ok || alsoFine?.includes(response.status)) return response;
  const { status } = response;
  const message = REASONS[status] ?? gettext("Something went wrong. Try again.");
  throw new Refusal({ code: "failed", message, ...(await response.json().catch(() => null)), status });
}

/** @param {string} url */
export const getJson = async (url) => (await request(url)).json();

/** @type {(url: string, alsoFine?: number[]) => Promise<DocumentFragment>} */
export const getFragment = async (url, alsoFine) => fragmentOf(await request(url, {}, alsoFine));

/**
 * @param {string} url
 * @param {HTMLFormElement | Record<string, string>} fields
 */
export function post(url, fields) {
  const body = fields instanceof HTMLFormElement ? new FormData(fields) : new URLSearchParams(fields);
  body.set("csrfmiddlewaretoken", csrfToken() ?? "");
  return request(url, { method: "POST", body, headers: { Accept: "application/json" } });
}

export const newCommandId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * Posts a command with an id. If no answer comes it is sent once more, which the id makes safe.
 * @param {string} url
 * @param {Record<string, string>} fields
 */
export async function postCommand(url, fields) {
  const command = { ...fields, id: newCommandId() };
  try {
    await post(url, command).catch((error) => (error.code === "unreachable" ? post(url, command) : Promise.reject(error)));
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "duplicate")) throw error;
  }
}

/** @param {Response} response */
export async function fragmentOf(response) {
  const template = document.createElement("template");
  template.innerHTML = await response.text();
  return template.content;
}
