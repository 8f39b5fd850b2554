// Makes the list again at the reader's figures, by the rules of macros/measures/money.sql.
enhance(".calculator", (form, data) => {
  const terms = data.offers.map((offer) => ({ ...offer }));
  const budget = data.budget ?? Infinity;
  const amount = (number) =>
    written(number, Math.abs(number) < 100 ? 2 : 0).replace(/\d/, (digit) => data.currency + digit);

  // Each customer's offers, priced.
  function priced() {
    const customers = [];
    data.risk.forEach((risk, at) => {
      const [given, built] = [terms[data.offer[at]], data.offers[data.offer[at]].save_rate];
      // Where the effect differs between customers, each one's moves in proportion.
      const offset = data.rate_offset[at] * (built > 0 ? given.save_rate / built : 1);
      const saved = risk * Math.min(given.save_rate + offset, 1);
      const cost = given.contact_cost + (1 - risk + saved) * (given.offer_cost + data.discount[at]);
      if (data.is_first[at]) customers.push([]);
      customers.at(-1).push({ at, cost, profit: saved * data.worth[at] - cost, harms: saved < 0 });
    });
    for (const options of customers) options.forEach((option) => allowForSwaps(option, options));
    return customers;
  }

  // What planning an offer earns and spends, given that others are drawn in its place, as in int_churn__candidates.
  function allowForSwaps(planned, options) {
    const others = options.filter((one) => one !== planned && !one.harms && one.cost <= budget);
    const extra = (name) => others.reduce((total, one) => total + one[name] - planned[name], 0);
    const times = data.budget === null ? 1 : 1 + extra("cost") / others.length / planned.cost;
    const share = Math.min(data.control_share / (others.length || 1), 1 / (others.length + 1));
    const swapped = share * (times > 10 ? 0.1 : times > 3 ? 0.3 : 1);
    planned.earned = planned.profit + swapped * extra("profit");
    planned.spent = planned.cost + swapped * extra("cost");
  }

  // The best offer of each customer whom one pays for, best first, once spending has a price.
  function queued(customers, price) {
    const queue = [];
    for (const options of customers) {
      let best = null;
      for (const option of options) {
        option.surplus = option.profit - price * option.cost;
        if (option.profit > 0 && !option.harms && !(best?.surplus >= option.surplus)) best = option;
      }
      if (best) queue.push(best);
    }
    return queue.sort((one, other) => other.surplus - one.surplus);
  }

  function filled(queue, places, most) {
    const left = [...places];
    const list = { contacts: 0, cost: 0, profit: 0 };
    for (const { at, spent: cost, earned: profit } of queue) {
      const count = Math.min(data.weight[at], left[data.pool[at]] ?? 0);
      if (!count || list.cost + count * cost > most) continue;
      left[data.pool[at]] -= count;
      list.contacts += count;
      list.cost += count * cost;
      list.profit += count * profit;
    }
    return list;
  }

  // The least price at which the list fits the budget, as in int_churn__budget_price.
  function budgetPrice(customers) {
    const fits = (price) =>
      filled(queued(customers, price).filter((one) => one.surplus > 0), data.places, Infinity).cost <= budget;
    if (fits(0)) return 0;
    let [low, high] = [-14, 14];
    while (high - low > 1e-4) {
      const middle = (low + high) / 2;
      fits(Math.exp(middle)) ? (high = middle) : (low = middle);
    }
    return Math.exp(high);
  }

  function show(name, text) {
    form.querySelector(`output[name=${name}]`).value = text;
  }

  function update() {
    if (!form.checkValidity()) {
      for (const name of ["contacts", "profit", "cost"]) show(name, "\u2013");
      show("remark", "Give a save rate from 0 to 100, and costs of 0 or more.");
      return;
    }
    const customers = priced();
    const best = filled(queued(customers, budgetPrice(customers)), data.places, budget);
    show("contacts", written(best.contacts));
    show("profit", amount(best.profit));
    show("cost", amount(best.cost));

    const sum = (options, of) => options.reduce((total, one) => total + data.weight[one.at] * of(one), 0);
    const paying = sum(queued(customers, 0), () => 1);
    const listed = customers.flat().filter((one) => data.is_listed[one.at]);
    const remarks = [];
    if (listed.length) {
      const losing = sum(listed, (one) => one.profit < 0);
      remarks.push(
        `Sent as it is, today's list would earn ${amount(sum(listed, (one) => one.profit))}, and ` +
          `${losing ? written(losing) : "none"} of its contacts would lose money.`,
      );
    }
    if (paying > best.contacts) remarks.push(`With no limit on places or budget, ${written(paying)} would be worth contacting.`);
    show("remark", remarks.join(" "));
  }

  for (const input of form.querySelectorAll("input")) {
    input.addEventListener("input", () => {
      const scale = input.name === "save_rate" ? 100 : 1;
      terms[input.dataset.offer][input.name] = input.valueAsNumber / scale;
      update();
    });
  }
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => {
    data.offers.forEach((offer, at) => Object.assign(terms[at], offer));
    // The fields are reset only after this event.
    setTimeout(update);
  });
  form.parentElement.hidden = false;
  update();
});
