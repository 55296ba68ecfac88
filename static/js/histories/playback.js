// The step that a replay has reached, and the timer that plays it.

const SPEEDS = [1, 2, 4];

export class Playback {
  step = 0;
  speed = 1;
  isPlaying = false;
  #timer = 0;
  #pauses;
  #onChange;

  /**
   * @param {number[]} pauses How long each step stays on show, in milliseconds.
   * @param {(isNextStep: boolean) => void} onChange
   */
  constructor(pauses, onChange) {
    this.last = pauses.length - 1;
    this.#pauses = pauses;
    this.#onChange = onChange;
  }

  /**
   * Goes to a step, and stops playing.
   * @param {number} step
   */
  go(step) {
    this.#move(step, false);
  }

  /** Plays or pauses. At the last step, playing starts again from the first. */
  toggle() {
    if (this.isPlaying) this.go(this.step);
    else this.#move(this.step === this.last ? 0 : this.step + 1, true);
  }

  changeSpeed() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
    this.#move(this.step, this.isPlaying);
  }

  /**
   * @param {number} step
   * @param {boolean} playsOn
   */
  #move(step, playsOn) {
    const from = this.step;
    this.step = Math.min(Math.max(step, 0), this.last);
    this.isPlaying = playsOn && this.step < this.last;
    clearTimeout(this.#timer);
    if (this.isPlaying) {
      this.#timer = setTimeout(() => this.#move(this.step + 1, true), this.#pauses[this.step] / this.speed);
    }
    this.#onChange(this.step === from + 1);
  }
}
