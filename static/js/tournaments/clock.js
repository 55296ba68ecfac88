// The tournament's clock, which runs on between answers from the site.
/** @import {Pulse} from "./types.js" */

/** An answer that differs by less than this only shows how long it was on its way. */
const SLACK_MS = 700;

/** @template {Pulse} Facts */
export class Clock {
  #heardAt = Date.now();
  #played;
  #isTicking;

  /** @param {Facts} pulse */
  constructor(pulse) {
    this.pulse = pulse;
    this.#played = pulse.played;
    this.#isTicking = pulse.ticking;
  }

  /** @param {Facts} pulse */
  hear(pulse) {
    const { played } = this;
    this.#played = pulse.ticking && Math.abs(pulse.played - played) < SLACK_MS ? played : pulse.played;
    this.#heardAt = Date.now();
    this.#isTicking = pulse.ticking;
    this.pulse = pulse;
  }

  /** The site's clock stands still while it is down. */
  stop() {
    this.#played = this.played;
    this.#isTicking = false;
  }

  get played() {
    return this.#played + (this.#isTicking ? Date.now() - this.#heardAt : 0);
  }

  /** The site's time. */
  get now() {
    return this.pulse.now + Date.now() - this.#heardAt;
  }

  read() {
    const { played } = this;
    const { stages } = this.pulse;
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
