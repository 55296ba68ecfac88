// The tournament's clock, which runs on between answers from the site.
/** @import {Summary} from "./types.js" */

/** A difference smaller than this is network delay, and following it would make the countdown jump. */
const SLACK_MS = 700;

/** @template {Summary} Facts */
export class Clock {
  #heardAt = Date.now();
  #played;
  #isTicking;

  /** @param {Facts} summary */
  constructor(summary) {
    this.summary = summary;
    this.#played = summary.played;
    this.#isTicking = summary.ticking;
  }

  /** @param {Facts} summary */
  update(summary) {
    const { played } = this;
    this.#played = summary.ticking && Math.abs(summary.played - played) < SLACK_MS ? played : summary.played;
    this.#heardAt = Date.now();
    this.#isTicking = summary.ticking;
    this.summary = summary;
  }

  /** The site's clock stands still while it is down. */
  stop() {
    this.#played = this.played;
    this.#isTicking = false;
  }

  get played() {
    return this.#played + (this.#isTicking ? Date.now() - this.#heardAt : 0);
  }

  get hasEnded() {
    return this.summary.status === "finished" || this.summary.status === "cancelled";
  }

  /** The site's time. */
  get now() {
    return this.summary.now + Date.now() - this.#heardAt;
  }

  read() {
    const { played } = this;
    const { stages } = this.summary;
    const coming = stages.filter((stage) => played < stage.ends || stage === stages.at(-1));
    const [stage] = coming;
    const left = Math.min(Math.max(stage.ends - played, 0), stage.ends - stage.starts);
    const rest = coming.slice(1).find((later) => later.is_break);
    return {
      stage,
      left,
      nextLevel: coming.slice(1).find((later) => !later.is_break),
      untilBreak: rest && rest.starts - stage.ends + left,
    };
  }
}
