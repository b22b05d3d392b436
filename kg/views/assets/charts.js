// The report's charts. They are made of buttons, so each number can be reached by keyboard and opens its sentences.

const LABELS = ["negative", "mixed", "neutral", "positive"];
const percent = (share, digits = 1) => (share == null ? "" : `${(100 * share).toFixed(digits)}%`);
const groupName = (group) => group.name + (group.partial ? " (partial)" : "");
const bar = (fraction, background) => el("span", el("span.bar", { style: { width: `${100 * fraction}%`, background } }));

const examples = (tally, count) => tally.quotes.slice(0, count).map((quote) => el("q", quote.text));

function marked({ text, start, end }) {
  const points = [...text]; // offsets count code points
  return [points.slice(0, start).join(""), end > start && el("mark", points.slice(start, end).join("")), points.slice(end).join("")];
}

function numberButton(selector, title, tally, ...children) {
  const label = `${title}: ${counted(tally.documents, "document")}`;
  const button = el(`button.${selector}`, { title: label, onclick: () => showSentences(button, title, tally) }, children);
  return button;
}

/** One group's labels, as shares of its scored documents. */
function stack(group, by) {
  return el(group.partial ? "div.stack.partial" : "div.stack", LABELS.filter((label) => group.labels[label].documents).map((label) => {
    const tally = group.labels[label];
    const button = numberButton(label, `${by} ${groupName(group)}, ${label}`, tally, tally.share >= 0.1 && percent(tally.share, 0));
    const dark = label === "negative" || label === "positive";
    Object.assign(button.style, { flexGrow: 100 * tally.share, backgroundColor: theme(label), color: dark ? "#fff" : "" });
    return button;
  }));
}

function breakdownChart({ by, dated, groups, left_out: leftOut }) {
  const mean = (group) => (group.polarity == null ? "" : signed(group.polarity));
  const chart = dated
    ? el("div.timeline", groups.map((group) => el("div",
      el("span", { title: "mean polarity" }, el("strong", mean(group))), stack(group, by),
      el("span", group.name), el("span.soft", number(group.documents)), group.partial && el("span.soft", "partial"))))
    : el("div.split", groups.map((group) => [
      el("span", { title: group.name }, group.name), stack(group, by),
      el("span.figure.soft", { title: "documents" }, number(group.documents)), el("span.figure", { title: "mean polarity" }, mean(group))]));
  const legend = LABELS.map((label) => el("span", dot(theme(label)), label));
  return [chart, el("div.legend", legend, leftOut > 0 && el("span", `${number(leftOut)} rarer values are left out`))];
}

function rankingRows(tallies, title, colourOf, quoted) {
  const most = Math.max(...tallies.map((tally) => tally.mentions));
  return tallies.map((tally) => numberButton("row", title(tally.name), tally,
    el("span", tally.name, tally.denied.length > 0 && el("span.soft", ` · not ${tally.denied.join(", ")}`)),
    bar(tally.mentions / most, colourOf(tally)),
    el("strong.figure", number(tally.mentions)),
    el("span.figure.soft.small", percent(tally.share)),
    quoted && examples(tally, 1)));
}

function changeRows({ before, after, changes }, titles) {
  const most = Math.max(...changes.flatMap((change) => [change.before.share, change.after.share]));
  return changes.map((change) => {
    const title = titles[change.topic](change.name);
    const side = (group, tally, background) => numberButton("side", `${title}, ${groupName(group)}`, tally,
      el("span.soft", group.name), bar(tally.share / most, background), el("span.figure", percent(tally.share)));
    const verdict = change.worse ? "worse" : "better";
    return el("div.change",
      el("div", el("strong", title), el("div.small", el(`span.${verdict}`, `${signed(change.points, 1)} points, ${verdict}`), !change.clear && el("span.soft", " · may be chance"))),
      el("div", side(before, change.before, theme("neutral")), side(after, change.after, theme(change.worse ? "negative" : "positive"))),
      examples(change.points > 0 ? change.after : change.before, Math.max(1, Math.floor(5 / changes.length))));
  });
}
