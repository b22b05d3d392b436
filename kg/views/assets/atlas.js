// The page of primitives: the map, the figure that a primitive opens into, and the panel that explains the selection.

const POLAR = 0.1;
const MOST_RESULTS = 40;

function readAtlas() {
  const concept = ([name, polarity, entityCount, entities, primitives = []]) => ({
    name, polarity, entityCount, primitives, entities: entities.map(([name, polarity]) => ({ name, polarity })),
  });
  const primitives = new Map(DATA.primitives.map((p) => [p.name, { ...p, concepts: p.concepts.map(concept) }]));
  const links = new Map([...primitives.keys()].map((name) => [name, []]));
  const order = Object.keys(LINKS);
  for (const [from, type, to, strength] of DATA.links.sort((a, b) => order.indexOf(a[1]) - order.indexOf(b[1]) || b[3] - a[3])) {
    if (!links.has(from) || !links.has(to)) continue;
    const link = { from, type, to, strength };
    links.get(from).push(link);
    links.get(to).push(link);
  }
  const subject = DATA.subject && { ...DATA.subject, concepts: DATA.subject.concepts.map(concept) };
  return { primitives, subject, linksOf: (name) => links.get(name) };
}

const atlas = readAtlas();
const panel = el("aside", { "aria-live": "polite" });
const figure = new Figure(atlas, { onPoint: explain, onOpen: (node) => figure.expand(node) });
const map = !atlas.subject && new PrimitiveMap(atlas, { onPoint: explain, onOpen: (node) => openPrimitive(node.data("name")) });
const back = el("button.control", { onclick: goBack }, "← Map");
const search = searchBox("Find a primitive or a word", showMatches, () => panel.querySelector("button.chip")?.click());
const filters = [
  choice("Kind", { "All kinds": () => true, States: (p) => p.kind === "state", Actions: (p) => p.kind === "action", Things: (p) => p.kind === "thing" }),
  choice("Polarity", { "Any polarity": () => true, Positive: (p) => p.polarity >= POLAR, Negative: (p) => p.polarity <= -POLAR, Neutral: (p) => Math.abs(p.polarity) < POLAR }),
  choice("Mood", Object.fromEntries([["Any mood", () => true], ...[...new Set(DATA.primitives.flatMap((p) => p.moods))].sort().map((mood) => [mood, (p) => p.moods.includes(mood)])])),
];

function choice(label, tests) {
  const select = el("select.control", { "aria-label": label, onchange: () => search.oninput() }, Object.keys(tests).map((name) => el("option", name)));
  return Object.assign(select, { passes: (primitive) => tests[select.value](primitive) });
}

function showFigure(shown) {
  figure.stage.hidden = !shown;
  back.hidden = !shown || !map;
  if (map) map.stage.hidden = shown;
  filters.forEach((filter) => (filter.hidden = shown));
}

/** Open a primitive, with one of its concepts first if one is given. */
function openPrimitive(name, concept) {
  showFigure(true);
  const id = concept ? `c:${concept.name}` : `p:${name}`;
  figure.show([name], concept && { id, concepts: [{ ...concept, primitives: [name] }] });
  figure.point(figure.cy.getElementById(id));
  figure.surface.focus({ preventScroll: true });
}

/** Back to where the page began. */
function goBack() {
  showFigure(!map);
  if (map) map.cy.resize();
  else figure.show(atlas.subject.primitives, atlas.subject);
  (map || figure).surface.focus({ preventScroll: true });
  explain(null);
}

function showMatches(text) {
  const passes = (p) => filters.every((filter) => filter.passes(p));
  const hits = [];
  for (const p of text ? [...atlas.primitives.values()].filter(passes) : []) {
    if (p.name.toLowerCase().replaceAll("_", " ").includes(text.replaceAll("_", " "))) hits.push({ p, name: p.name });
    for (const concept of p.concepts) if (concept.name.includes(text)) hits.push({ p, concept, name: concept.name });
  }
  const found = new Set(hits.map((hit) => hit.p));
  if (map && !map.stage.hidden) map.filter((p) => passes(p) && (!text || found.has(p)));
  if (!text) return explain(null);
  const rank = ({ name, concept }) => (name.toLowerCase() === text ? 0 : name.toLowerCase().startsWith(text) ? 2 : 4) + (concept ? 1 : 0);
  const best = hits.sort((a, b) => rank(a) - rank(b) || a.name.length - b.name.length).slice(0, MOST_RESULTS);
  fill(panel,
    el("h2", hits.length ? `${number(hits.length)} found` : "Nothing found"),
    el("div.chips", best.map(({ p, concept }) => chip(concept ? `${concept.name} · ${p.name}` : p.name, (concept ?? p).polarity, () => openPrimitive(p.name, concept)))),
    el("p.soft.small", "This page holds each primitive’s commonest concepts. For any other word, run:"),
    el("code", "kg viz WORD"));
}

function explain(node) {
  const { name, concept, entity, held } = node?.data() ?? {};
  if (node?.hasClass("more")) {
    fill(panel, el("h2", node.data("label")), el("p", held ? "Click or press Enter to show more." : "The rest are not in this page. The Neo4j Browser lists them all:"), !held && el("code", "kg db open"));
  } else if (atlas.subject && (!node || node.id() === atlas.subject.id)) fill(panel, aboutSubject(atlas.subject), figureKey());
  else if (node?.hasClass("primitive")) fill(panel, aboutPrimitive(atlas.primitives.get(name)), !figure.stage.hidden && figureKey());
  else if (node) fill(panel, aboutMember(node, concept ?? entity), figureKey());
  else fill(panel, figure.stage.hidden ? aboutMap() : figureKey());
  panel.scrollTop = 0;
}

const primitiveChip = (name) => chip(name, atlas.primitives.get(name).polarity, () => openPrimitive(name));
const titledChips = (title, chips) => chips.length > 0 && [el("h3", title), el("div.chips", chips)];
const whyPolarity = (sentences) => [el("h3", "Where the polarity came from"), sentences.map((sentence) => el("p", sentence))];

function aboutMap() {
  const all = [...atlas.primitives.values()];
  const strongest = (sign) => all.filter((p) => sign * p.polarity >= POLAR).sort((a, b) => sign * (b.polarity * Math.sqrt(b.members) - a.polarity * Math.sqrt(a.members))).slice(0, 6);
  return [
    el("h2", "What words come down to"),
    el("p", "Each dot is a primitive: one meaning that many words share. Larger dots hold more concepts, and related ones share an island."),
    scale(),
    el("p.soft", "Zoom in for more names. Click a dot to open it into its concepts and their entities."),
    titledChips("Large and positive", strongest(1).map((p) => primitiveChip(p.name))),
    titledChips("Large and negative", strongest(-1).map((p) => primitiveChip(p.name))),
    keyboardKey(),
  ];
}

function aboutPrimitive(p, why = p.why) {
  const groups = new Map();
  for (const { from, to, type } of atlas.linksOf(p.name)) {
    const title = LINKS[type][from === p.name ? "forward" : "backward"];
    groups.set(title, new Set(groups.get(title)).add(from === p.name ? to : from));
  }
  return [
    el("h2", p.name),
    el("p.soft", [`${p.kind} primitive`, counted(p.members, "concept"), ...p.moods].join(" · ")),
    p.gloss && el("p", p.gloss),
    scale(p.polarity),
    whyPolarity(why),
    [...groups].map(([title, names]) => titledChips(title, [...names].slice(0, MOST_RESULTS).map(primitiveChip))),
  ];
}

function aboutSubject({ label, name, polarity, why, primitives }) {
  if (label === "Primitive") return aboutPrimitive(atlas.primitives.get(name), why);
  return [el("h2", name), el("p.soft", label.toLowerCase()), scale(polarity), whyPolarity(why), titledChips("Primitives", primitives.map(primitiveChip))];
}

function aboutMember(node, { name, polarity, entityCount }) {
  const neighbours = (link, kind) => node.connectedEdges(link).connectedNodes(kind).not(node);
  const chips = (nodes) => nodes.map((other) => chip(other.data("name"), (other.data("concept") ?? other.data("entity")).polarity, () => figure.point(other)));
  return [
    el("h2", name),
    el("p.soft", node.hasClass("entity") ? "entity" : "concept", entityCount > 0 && ` · ${number(entityCount)} ${entityCount === 1 ? "entity" : "entities"}`),
    scale(polarity),
    titledChips("Expresses", neighbours(".expresses", ".primitive").map((other) => primitiveChip(other.data("name")))),
    titledChips("Substitutes", chips(neighbours(".substitutes", ".concept"))),
    titledChips("Is a", chips(neighbours(".instance", ".concept"))),
    titledChips("Entities", chips(neighbours(".instance", ".entity"))),
    el("h3", "For where its polarity came from"),
    el("code", `kg viz "${name.replace(/["\\$`]/g, "\\$&")}"`),
  ];
}

function figureKey() {
  const row = (borderColor, text) => [el("span.stroke", { style: { borderColor } }), el("span.soft", text)];
  const rows = [row("#c9c6bc", "belongs to the level above"), DATA.substitutes.length > 0 && row(theme("accent"), "substitutes; thicker is stronger")];
  return [el("h3", "Links"), el("div.key", rows), keyboardKey()];
}

const members = DATA.primitives.reduce((sum, p) => sum + p.members, 0);
const subtitle = map ? `${counted(atlas.primitives.size, "primitive")} over ${counted(members, "concept")}` : "its place in the three levels";
frame(subtitle, [back, search, filters, saveButtons(() => (figure.stage.hidden ? map : figure).cy)], map && map.stage, figure.stage, panel);
showFigure(!map);
if (map) map.draw();
goBack();
document.activeElement.blur();
document.addEventListener("keydown", (event) => event.key === "Escape" && event.target !== search && goBack());
