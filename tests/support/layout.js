// Finds what a reader could not make out on the page as it stands. See layout.py.
(inView) => {
  const faults = new Set();
  const { clientWidth: width, clientHeight: height, scrollWidth } = document.documentElement;
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const isShown = (each) => each.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const shown = (selector) => [...top.querySelectorAll(selector)].filter(isShown);
  const nameOf = (each) => (each.id ? `#${each.id}` : `“${each.textContent.trim().slice(0, 30)}”`);

  if (scrollWidth > width) faults.add("the page scrolls sideways");
  for (const each of shown("div, section, ol, ul")) {
    const scrolls = ["auto", "scroll"].includes(getComputedStyle(each).overflowX);
    if (scrolls && each.scrollWidth > each.clientWidth + 1) {
      faults.add(`${nameOf(each)} scrolls sideways`);
    }
  }

  for (const chart of shown(".chart, .plot figure")) {
    const marks = [...chart.querySelectorAll("rect, polyline, circle")];
    const sizes = marks.map((mark) => mark.getBoundingClientRect());
    if (!sizes.some((size) => size.width > 0)) faults.add(`the chart ${nameOf(chart)} has no marks`);
  }

  // What text must stay inside: the screen, whatever clips it, and its own button or cell.
  const frames = new Map([[null, { left: 0, right: width, top: -Infinity, bottom: Infinity }]]);
  const frameOf = (element) => {
    if (frames.has(element)) return frames.get(element);
    const { overflowX, overflowY, display } = getComputedStyle(element);
    const frame = { ...frameOf(element.matches("dialog") ? null : element.parentElement) };
    const own = element.getBoundingClientRect();
    const holds = element.matches("button, th, td, .flap") && display !== "contents";
    if (element.matches("html, body")) return frame;
    if (holds || overflowX !== "visible") {
      frame.left = Math.max(frame.left, own.left);
      frame.right = Math.min(frame.right, own.right);
    }
    if (["auto", "scroll"].includes(overflowY)) {
      Object.assign(frame, { top: -Infinity, bottom: Infinity });
    } else if (holds || overflowY !== "visible") {
      frame.top = Math.max(frame.top, own.top);
      frame.bottom = Math.min(frame.bottom, own.bottom);
    }
    frames.set(element, frame);
    return frame;
  };

  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  const range = new Range();
  let lastNumber;
  for (let node; (node = walker.nextNode()); ) {
    const parent = node.parentElement;
    const isFallen = parent.closest('[data-state="shut"], [data-state="picked"]');
    if (!node.data.trim() || isFallen || !isShown(parent)) continue;
    const frame = frameOf(parent);
    if (frame.right - frame.left <= 1) continue; // Only for screen readers.
    if (parseFloat(getComputedStyle(parent).fontSize) < 6) faults.add(`${nameOf(parent)} is too small`);
    for (const { 0: word, index } of node.data.matchAll(/\d+([.,]\d+)*%?|\p{L}+/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const [box, ...more] = [...range.getClientRects()].filter((each) => each.width);
      if (!box) continue;
      // A browser marks its own break with a hyphen, and an address may break anywhere.
      const mayBreak = getComputedStyle(parent).hyphens === "auto" || parent.closest("code, pre");
      const isNumber = /\d/.test(word);
      if (more.length && (isNumber || !mayBreak)) faults.add(`“${word}” is split`);
      const slack = box.height / 4; // A line's box is taller than its letters.
      const isCut =
        box.left < frame.left - 1 ||
        box.right > frame.right + 1 ||
        box.top < frame.top - slack ||
        box.bottom > frame.bottom + slack;
      if (isCut) faults.add(`“${word}” is cut`);
      if (!isNumber) continue;
      if (lastNumber && lastNumber.node !== node && Math.abs(lastNumber.box.top - box.top) < 3) {
        const gap = Math.max(box.left - lastNumber.box.right, lastNumber.box.left - box.right);
        if (gap > -1 && gap < box.height / 5) faults.add(`${lastNumber.word} touches ${word}`);
      }
      lastNumber = { node, word, box };
    }
  }

  for (const each of inView ? shown(inView) : []) {
    const box = each.getBoundingClientRect();
    if (!box.height) continue;
    const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (box.top < -1 || box.bottom > height + 1) faults.add(`${nameOf(each)} is out of view`);
    else if (!(each.contains(onTop) || onTop?.contains(each))) {
      faults.add(`${nameOf(each)} is covered`);
    }
  }
  return [...faults];
};
