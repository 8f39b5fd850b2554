// Shows the values of the point nearest to the pointer, a finger, or the arrow keys.
enhance(".chart", (chart, tips) => {
  if (!tips.length) return;
  const svg = chart.querySelector("svg");
  const [ring, tip] = [create("i", "", "ring"), create("div", "", "tip")];
  tip.role = "status";
  let shown = 0;

  const scale = () => svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
  const hide = () => [ring, tip].forEach((one) => one.remove());

  function show(index) {
    shown = index;
    const [x, y] = tips[index].slice(0, 2).map((at) => at * scale());
    tip.textContent = tips[index][2];
    chart.append(ring, tip);
    Object.assign(ring.style, { left: `${x}px`, top: `${y}px` });
    tip.style.left = "0";
    const left = Math.min(x - tip.offsetWidth / 2, chart.clientWidth - tip.offsetWidth - 1);
    const top = y > tip.offsetHeight + 14 ? y - tip.offsetHeight - 14 : y + 14;
    Object.assign(tip.style, { left: `${Math.max(left, 0)}px`, top: `${top}px` });
  }

  function point(event) {
    const box = svg.getBoundingClientRect();
    const [x, y] = [(event.clientX - box.left) / scale(), (event.clientY - box.top) / scale()];
    // People read along the x axis, so distance across counts for more.
    const distances = tips.map((one) => Math.hypot(3 * (one[0] - x), one[1] - y));
    show(distances.lastIndexOf(Math.min(...distances)));
  }

  chart.tabIndex = 0;
  chart.addEventListener("pointermove", point);
  chart.addEventListener("pointerdown", point);
  chart.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hide());
  chart.addEventListener("blur", hide);
  chart.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) show(tip.isConnected ? (shown + step + tips.length) % tips.length : shown);
  });
  document.addEventListener("pointerdown", (event) => chart.contains(event.target) || hide());
});
