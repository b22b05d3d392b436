// The report's page: its sections, its search, and the panel of sentences.

const FIRST_ROWS = 6;
const TITLES = {
  complaint: (name) => `Complaints about ${name}`,
  praise: (name) => `Praise for ${name}`,
  denial: (name) => `Denied: ${name}`,
};
const panel = el("aside", { hidden: "", tabindex: -1, "aria-label": "Sentences" });
const lists = [];
let sought = "";

function showSentences(button, title, tally) {
  document.querySelector(".chosen")?.classList.remove("chosen");
  button.classList.add("chosen");
  const sizes = [tally.mentions > tally.documents && counted(tally.mentions, "mention"), counted(tally.documents, "document"), percent(tally.share)];
  fill(panel,
    control("×", hideSentences, "Close"),
    el("h2", title),
    el("p.soft", sizes.filter(Boolean).join(" · ")),
    tally.quotes.map((quote) => el("blockquote", marked(quote), el("cite", `document ${quote.document}`))),
    el("h3", "For every sentence, run"),
    el("code", tally.command));
  panel.hidden = false;
  panel.focus();
}

function hideSentences() {
  panel.hidden = true;
  const chosen = document.querySelector(".chosen");
  chosen?.classList.remove("chosen");
  chosen?.focus();
}

/** Rows that show their first few, until expanded or searched. */
function shortList(rows, whenEmpty = "None found.", first = FIRST_ROWS) {
  let expanded = false;
  const empty = el("p.soft");
  const more = el("button.expand", { onclick: () => ((expanded = !expanded), update()) });
  function update() {
    rows.forEach((row, i) => (row.hidden = sought ? !row.textContent.toLowerCase().includes(sought) : !expanded && i >= first));
    more.hidden = Boolean(sought) || rows.length <= first;
    more.textContent = expanded ? "Show fewer" : `${rows.length - first} more`;
    empty.textContent = rows.some((row) => !row.hidden) ? "" : rows.length ? "Nothing here matches." : whenEmpty;
  }
  lists.push(update);
  update();
  return [rows, empty, more];
}

const card = (width, title, about, ...content) => el(`section.${width}`, el("h2", title), el("p.soft.small", about), content);

function totals() {
  const worst = DATA.comparison?.changes.find((change) => change.worse && change.clear);
  const [complaint, praise] = [DATA.complaints[0], DATA.praise[0]];
  const headline = worst
    ? [el("strong", TITLES[worst.topic](worst.name)), ` went from ${percent(worst.before.share)} to ${percent(worst.after.share)} of documents in ${groupName(DATA.comparison.after)}.`]
    : [complaint && ["Most faulted: ", el("strong", complaint.name), ". "], praise && ["Most praised: ", el("strong", praise.name), "."]];
  return el("section.totals", el("p", headline), Object.values(DATA.overall.labels).filter((tally) => tally.documents).map((tally) =>
    numberButton("total", `Read as ${tally.name}`, tally,
      el("strong", tally.share == null ? number(tally.documents) : percent(tally.share, 0)),
      el("span.soft.small", dot(theme(tally.name)), tally.name))));
}

function overview() {
  const { comparison, breakdowns } = DATA;
  const width = (i) => ((breakdowns.length + Boolean(comparison)) % 2 && i === breakdowns.length - 1 ? "whole" : "half");
  return [
    comparison && card(width(-1), "What changed",
      `Shares of ${counted(comparison.before.documents, "document")} in ${groupName(comparison.before)}, and of ${number(comparison.after.documents)} in ${groupName(comparison.after)}`,
      shortList(changeRows(comparison, TITLES), "Nothing with enough mentions moved by more than chance would.", 4)),
    breakdowns.map((breakdown, i) => card(width(i), `Polarity by ${breakdown.by}`, "Shares of each label, with the number of documents and their mean polarity", breakdownChart(breakdown))),
  ];
}

function rankings() {
  const list = (tallies, title, colourOf, quoted) => shortList(rankingRows(tallies, title, colourOf, quoted), undefined, quoted ? FIRST_ROWS : 8);
  const [negative, positive, own] = [() => theme("negative"), () => theme("positive"), (tally) => colour(tally.polarity)];
  const about = "Mentions, and the share of documents";
  return [
    card("third", "Complaints", about, list(DATA.complaints, TITLES.complaint, negative, true)),
    card("third", "Praise", about, list(DATA.praise, TITLES.praise, positive, true)),
    card("third", "What does not work", "Negations, grouped by their focus", list(DATA.denials, TITLES.denial, negative, true)),
    card("third", "Moods", "Of the primitives behind the evidence", list(DATA.moods, (name) => `Mood: ${name}`, own)),
    card("third", "Primitives", "What the evidence comes down to", list(DATA.primitives, String, own)),
    card("third", "Unknown words", "Teach one with kg set WORD POLARITY", list(DATA.unknown_words, (name) => `Unknown word: ${name}`, own)),
  ];
}

function agreementCards({ column, middle, share, correlation, agreeing, disagreeing, ratings }) {
  const summary = [share != null && `${percent(share, 0)} agree`, correlation != null && `rank correlation ${correlation.toFixed(2)}`, `low is under ${middle}, high is over it`];
  const colourOf = (tally) => theme(agreeing.includes(tally) ? "neutral" : "accent");
  return [
    card("half", `Polarity by ${column}`, "How the text reads at each rating", breakdownChart(ratings)),
    card("half", `Agreement with ${column}`, summary.filter(Boolean).join(" · "), rankingRows([...agreeing, ...disagreeing], String, colourOf, true)),
  ];
}

const search = searchBox("Find an aspect or a word", (text) => {
  sought = text;
  lists.forEach((update) => update());
});
const cards = el("div.cards", DATA.notes.map((note) => el("p.notice", note)), totals(), overview(), rankings(), DATA.agreement && agreementCards(DATA.agreement));
frame([counted(DATA.documents, "document"), DATA.selection, "click any number for its sentences"].filter(Boolean).join(" · "),
  [search, control("Print", () => print())], el("div.sheet", cards), panel);
document.querySelectorAll(".timeline").forEach((chart) => (chart.scrollLeft = chart.scrollWidth));
document.addEventListener("keydown", (event) => event.key === "Escape" && hideSentences());
