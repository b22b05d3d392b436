// One document: its text with evidence, cues and foci marked, beside its two-layer word-topic graph.

const WORD_STYLE = [
  { selector: ".word", style: {
    "text-valign": "bottom", "text-margin-y": 2, "font-size": 14, "text-events": "yes", "text-outline-color": theme("wash"),
    "border-width": 1.5, "border-color": "#fff",
  } },
  { selector: ".word.focus", style: { "border-width": 4, "border-color": theme("accent"), color: theme("accent"), "font-weight": "bold" } },
  { selector: ".topic", style: { shape: "round-rectangle", "background-color": "#dcebe4", "border-width": 1, "border-color": "#1b7a63", "font-size": 12, "text-outline-width": 0 } },
  { selector: "edge.topical", style: { "line-color": "#1b7a63", opacity: 0.3, "line-style": "dashed" } },
  { selector: "edge.weak", style: { display: "none" } },
  { selector: "edge.lit", style: { display: "element", opacity: 0.9, "line-color": theme("ink") } },
];
const STRONG = { links: 2, members: 4 }; // drawn for every word and topic; the others show on selection

const panel = el("aside", { "aria-live": "polite" });
const graph = new Canvas("Word-topic graph. Arrow keys move.", { onPoint: explainNode, onOpen: (node) => node.hasClass("more") && drawGraph(shown + DATA.first_words) });
const spans = DATA.runs.map(runElement);
let shown = 0;

function runElement(run) {
  const marks = ["evidence", "scope", "focus", "cue"].filter((mark) => mark in run);
  const span = el(["span", ...marks].join("."), run.text);
  if ("evidence" in run) span.style.background = colour(Math.sign(DATA.evidence[run.evidence].contribution) * 0.65, 0.12 + 0.33 * Math.min(1, Math.abs(DATA.evidence[run.evidence].contribution)));
  if (marks.some((mark) => mark !== "scope")) {
    Object.assign(span, { role: "button", onclick: () => explainRun(run), onkeydown: (event) => event.key === "Enter" && explainRun(run) });
    if (run.text.trim()) span.tabIndex = 0;
  }
  return span;
}

function drawGraph(count) {
  const words = DATA.words.slice(0, (shown = count));
  const [xs, ys] = ["x", "y"].map((axis) => [0, ...words.map((word) => word[axis])]);
  const width = Math.max(Math.max(...xs) - Math.min(...xs) + 150, DATA.topics.length * 125, 400);
  const [left, top, bottom] = [(Math.max(...xs) + Math.min(...xs) - width) / 2, Math.min(...ys) - 62, Math.max(...ys) + 80];
  const members = (topic) => topic.words.filter(([word]) => word < shown).sort((a, b) => b[1] * DATA.words[b[0]].score - a[1] * DATA.words[a[0]].score);
  const side = (topic) => members(topic).slice(0, STRONG.members).reduce((sum, [word]) => sum + words[word].x, 0);
  const topics = [...DATA.topics].sort((a, b) => side(a) - side(b));
  const edge = (source, target, classes, width) => ({ classes, data: { source, target, width } });
  const held = DATA.words.length - words.length;
  graph.cy.elements().remove();
  graph.cy.add([
    ...band("Topics", left, top - 118, width, 110),
    ...band(words.length ? "Words, sized by PageRank" : "Words: none to rank", left, top, width, bottom - top),
    ...words.map((word, i) => ({
      classes: word.focus ? "word focus" : "word", position: { x: word.x, y: word.y },
      data: { id: `w${i}`, word: i, name: word.lemma, label: shortened(word.lemma, 14), width: word.size, height: word.size, colour: colour(word.polarity) },
    })),
    ...topics.map((topic, i) => ({
      classes: "topic", position: { x: left + ((i + 0.5) * width) / topics.length, y: top - 54 },
      data: { id: `t${topic.number}`, topic, label: topic.name.split(/[,\s]+/).slice(0, 3).join("\n"), width: 104, height: 56 },
    })),
    ...(held ? [moreNode("more", `${number(DATA.all_words - words.length)} more`, { x: left + 55, y: bottom - 24 })] : []),
    ...words.flatMap((word, i) => word.links.filter(([to]) => to < shown).map(([to, p], rank) => edge(`w${i}`, `w${to}`, rank < STRONG.links ? "" : "weak", 0.6 + 4 * p))),
    ...topics.flatMap((topic) => members(topic).map(([word, p], rank) => edge(`w${word}`, `t${topic.number}`, rank < STRONG.members ? "topical" : "topical weak", 0.8 + 1.5 * p))),
  ]);
  graph.fit();
}

function light(test) {
  spans.forEach((span, i) => span.classList.toggle("lit", test(DATA.runs[i])));
  document.querySelector("article .lit")?.scrollIntoView({ block: "nearest" });
}

function selectWord(word) {
  if (word >= shown) drawGraph(word + 1);
  graph.point(graph.cy.getElementById(`w${word}`));
}

const wordChip = ([word, p]) => chip(`${DATA.words[word].lemma} ${p.toFixed(2)}`, DATA.words[word].polarity, () => selectWord(word));

function explainNode(node) {
  const { word, topic } = node?.data() ?? {};
  graph.cy.edges(".lit").removeClass("lit");
  node?.connectedEdges().addClass("lit");
  light((run) => word !== undefined && run.word === word);
  if (topic) fill(panel, el("h2", `Topic ${topic.number}`), el("p.soft", topic.name), el("h3", "Its words here"), el("div.chips", topic.words.map(wordChip)));
  else if (word === undefined) fill(panel, aboutDocument());
  else {
    const { lemma, score, rank, focus, links } = DATA.words[word];
    fill(panel, el("h2", lemma), el("p", `PageRank ${score.toPrecision(3)}, number ${rank} of ${DATA.all_words}.`, focus && " It is in the focus of a negation."),
      links.length > 0 && [el("h3", "Leads to, with probability"), el("div.chips", links.map(wordChip))]);
  }
}

function explainRun(run) {
  if ("word" in run) selectWord(run.word);
  else graph.point(null);
  const [evidence, negation] = [DATA.evidence[run.evidence], DATA.negations[run.cue ?? run.focus ?? run.scope]];
  fill(panel, evidence && aboutEvidence(evidence), negation && aboutNegation(negation));
}

function aboutEvidence({ span, concept, primitive, polarity, rules, contribution }) {
  return [
    el("h2", span.text),
    el("p.soft", `concept ${concept}`, primitive && `, under ${primitive}`),
    el("p", `polarity ${signed(polarity)}`, rules.map((rule) => ` × ${rule.name} ${signed(rule.factor)}`), " = ", el("strong", signed(contribution))),
  ];
}

function aboutNegation({ cue, focus, candidates }) {
  return [
    el("h3", "Negation"),
    el("p", el("span.cue", cue.text), focus ? [" denies ", el("span.focus", focus.span.text)] : " has no focus"),
    el("div.key", candidates.map(({ span, role, score }) => [el("strong", score.toFixed(2)), el("span", span.text, el("span.soft", ` ${role}`))])),
  ];
}

function aboutDocument() {
  const sample = (sign, text) => el("span.evidence", { style: { background: colour(sign * 0.65, 0.35) } }, text);
  return [
    DATA.stale && el("p.notice", "This is how it reads now. What is stored is older: run kg rescore."),
    el("h2", `Reads as ${DATA.label}`),
    scale(DATA.polarity),
    el("p", sample(1, "Positive"), " and ", sample(-1, "negative"), " evidence. A negation’s ", el("span.cue", "cue"), ", its ", el("span.scope", "scope"), " and its ", el("span.focus", "focus"), "."),
    el("p.soft", "Click a mark for its arithmetic, or a word in the graph for its places in the text."),
  ];
}

const search = searchBox("Find a word", (text) => {
  const starts = (wanted) => DATA.words.findIndex((word) => wanted(word.lemma));
  const word = text ? [starts((lemma) => lemma === text), starts((lemma) => lemma.startsWith(text))].find((place) => place >= 0) : undefined;
  if (word !== undefined) return selectWord(word);
  graph.point(null);
  light((run) => Boolean(text) && run.text.toLowerCase().includes(text));
});
frame(`${counted(DATA.evidence.length, "piece")} of evidence · ${counted(DATA.negations.length, "negation")}`,
  [search, saveButtons(() => graph.cy)], el("div.reading", el("article", spans), panel), graph.stage);
graph.start(WORD_STYLE);
drawGraph(DATA.first_words);
explainNode(null);
document.addEventListener("keydown", (event) => event.key === "Escape" && graph.point(null));
