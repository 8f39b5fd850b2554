// Finds any listed customer, and takes the score of the one chosen apart.
enhance(".search", (form, { customers, page }) => {
  const [input, status] = [form.querySelector("input"), form.querySelector("output")];
  const body = form.parentElement.querySelector("tbody");
  const more = form.parentElement.querySelector(".more");
  const card = document.getElementById("customer");
  const model = body.rows[0].cloneNode(true);
  const modelPart = card?.querySelector("tbody tr").cloneNode(true);
  const contacts = customers.filter((one) => !one.is_control);
  let most = page;

  function matches(query) {
    if (!query) return contacts;
    const rank = (one) => {
      const id = one.id.toLowerCase();
      if (id === query) return 0;
      // Only a control's whole id finds them, so that nobody comes upon one and calls.
      if (one.is_control) return -1;
      if (id.includes(query)) return 1;
      one.words ??= one.cells.filter(Array.isArray).flat().concat(one.tags).join("\n").toLowerCase();
      return query.split(/\s+/).every((word) => one.words.includes(word)) ? 2 : -1;
    };
    const ranked = [[], [], []];
    for (const one of customers) ranked[rank(one)]?.push(one);
    return ranked[0].length ? [...ranked[0], ...ranked[1]] : ranked.flat();
  }

  function rowOf(customer) {
    const row = model.cloneNode(true);
    customer.cells.forEach((value, at) => {
      const cell = row.cells[at];
      if (Array.isArray(value)) {
        cell.querySelector("ul").replaceChildren(...value.map((line) => create("li", line)));
      } else if (card && cell.dataset.heading === "Customer") {
        cell.replaceChildren(create("button", value, "link"));
        cell.firstChild.addEventListener("click", () => {
          explain(customer);
          card.scrollIntoView({ block: "nearest" });
        });
      } else {
        cell.textContent = value;
      }
    });
    row.classList.toggle("bad", Boolean(customer.is_control));
    return row;
  }

  function explain(customer) {
    const effects = customer.parts.map(([, effect]) => effect);
    const low = Math.min(0, ...effects);
    const scale = 100 / (Math.max(0, ...effects) - low || 1);
    const rows = customer.parts.map(([theme, effect, reason]) => {
      const row = modelPart.cloneNode(true);
      const words = customer.cells.find(Array.isArray)[reason - 1];
      row.cells[0].replaceChildren(theme, ...(words ? [" ", create("small", words)] : []));
      row.querySelector(".bar span").textContent = (effect >= 0 ? "+" : "") + written(effect, 2);
      const bar = Object.assign(row.querySelector(".track i"), { className: effect < 0 ? "negative" : "" });
      bar.style.marginLeft = `${(Math.min(effect, 0) - low) * scale}%`;
      bar.style.width = `${Math.abs(effect) * scale}%`;
      return row;
    });
    card.querySelector("h3").textContent = `The score of ${customer.id}, taken apart`;
    card.querySelector("tbody").replaceChildren(...rows);
    card.hidden = !rows.length;
  }

  function update() {
    const query = input.value.trim().toLowerCase();
    const found = matches(query);
    body.replaceChildren(...found.slice(0, most).map(rowOf));
    status.value = found.length
      ? `Showing ${written(Math.min(most, found.length))} of ${written(found.length)}`
      : "No listed customer matches";
    more.hidden = found.length <= most;
    if (card) found.length ? explain(found[0]) : (card.hidden = true);
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  input.addEventListener("input", () => {
    most = page;
    update();
  });
  more.addEventListener("click", () => {
    most += 5 * page;
    update();
  });
  form.hidden = false;
  update();
});
