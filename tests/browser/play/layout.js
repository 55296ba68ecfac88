// Lists whatever on the table page overlaps, is cut off, or lies off the screen.
() => {
  const SLACK = 1.5;
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility({ visibilityProperty: true }));
  const seatOf = (part) => part.closest(".seat")?.dataset.seat;
  const label = (part) => `${part.id || part.className || part.tagName} "${part.textContent.trim() || part.ariaLabel}" ${seatOf(part) ?? ""}`;
  const boxOf = (part) => {
    const box = part.getBoundingClientRect();
    const scroller = part.closest(".results[tabindex]")?.getBoundingClientRect();
    return scroller ? new DOMRect(box.x, box.y, box.width, Math.min(box.bottom, scroller.bottom) - box.y) : box;
  };
  const felt = ".plate, .tag:not(:empty), .seconds, .dealer, .hand-name:not(:empty), .felt .card, .chips, .pots > *, .results > p, .print, .vacancy > *, .idle > *";
  const parts = shown(`${felt}, .bar button, .standing > *, .dock button, .dock input:not([type=checkbox]), .pre-actions label, .news > *`);
  const faults = [];
  parts.forEach((part, index) => {
    const box = boxOf(part);
    if (box.height <= 0) return;
    const frame = (part.closest(".stage") ?? document.querySelector(".room")).getBoundingClientRect();
    if (Math.max(frame.left - box.left, frame.top - box.top, box.right - frame.right, box.bottom - frame.bottom) > SLACK) faults.push(`${label(part)} is off the screen`);
    for (const other of parts.slice(index + 1)) {
      const second = boxOf(other);
      const across = Math.min(box.right, second.right) - Math.max(box.left, second.left);
      const down = Math.min(box.bottom, second.bottom) - Math.max(box.top, second.top);
      // A seat's own cards, tag and button are tucked into its plate on purpose.
      const isTucked = seatOf(part) && seatOf(part) === seatOf(other) && (part.matches(".plate") || other.matches(".card"));
      if (across > SLACK && down > SLACK && !isTucked) faults.push(`${label(part)} overlaps ${label(other)}`);
    }
  });
  for (const text of shown(".name, .stack-size, .tag, .hand-name, .dock button, .dock input, .pre-actions span, .dock .news")) {
    if (text.scrollWidth > text.clientWidth + 1 || text.scrollHeight > text.clientHeight + 2) faults.push(`${label(text)} is cut off`);
  }
  const page = document.scrollingElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("the page scrolls");
  return faults;
};
