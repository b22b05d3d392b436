// Figure 2 of Cambria et al. 2018: primitives above their concepts, and concepts above their entities.
// Each open primitive heads a column. Its concepts stand in a ring, so that substitution links cross the inside.

const LINKS = {
  OPPOSITE_OF: { forward: "opposite of", backward: "opposite of", colour: theme("soft") },
  BRINGS_ABOUT: { forward: "brings about", backward: "brought about by", colour: "#1b7a63" },
  UNDOES: { forward: "undoes", backward: "undone by", colour: "#a3325f" },
  IS_A: { forward: "is a", backward: "includes", colour: "#8d8a80" },
};
const FIGURE_STYLE = [
  { selector: "node[label].concept, node[label].entity, edge[label]", style: { "text-outline-color": theme("wash") } },
  { selector: ".primitive", style: { shape: "round-rectangle", "font-weight": "bold", "font-size": "data(size)", color: "data(ink)", "text-outline-width": 0 } },
  { selector: ".concept", style: { "text-halign": "data(side)", "text-margin-x": "data(margin)", "text-events": "yes", "border-width": 1.5, "border-color": "#fff" } },
  { selector: ".entity", style: { shape: "rectangle", "font-size": 11.5, "text-valign": "bottom", "text-margin-y": 4, "text-events": "yes", "border-width": 1.5, "border-color": "#fff" } },
  { selector: ".subject", style: { "font-weight": "bold", "border-width": 2.5, "border-color": theme("ink") } },
  { selector: "edge.relation", style: { "line-color": "data(colour)", color: "data(colour)", "target-arrow-color": "data(colour)", "target-arrow-shape": "triangle", "font-size": 11.5, "text-outline-width": 3 } },
  { selector: "edge.OPPOSITE_OF", style: { "line-style": "dashed", "target-arrow-shape": "none" } },
  { selector: "edge.substitutes", style: { "line-color": theme("accent"), opacity: 0.45 } },
  { selector: "edge.lit", style: { opacity: 1, "line-color": theme("ink") } },
];
const COLUMN = 262;
const ROW = 36;
const FIRST = { concepts: 12, entities: 6, primitives: 6 }; // how many show before "n more"

const distinct = (items) => items.filter((item, i) => items.findIndex(({ name }) => name === item.name) === i);

class Figure extends Canvas {
  constructor(atlas, handlers) {
    super("Primitives, their concepts and their entities. Arrow keys move, Enter expands.", handlers);
    this.atlas = atlas;
  }

  /** `centres` are primitives' names. `subject` is the concept or entity that was asked for, with the concepts to show first. */
  show(centres, subject = null) {
    if (!this.cy) this.start(FIGURE_STYLE);
    Object.assign(this, { centres, subject, limits: new Map(), first: subject?.concepts ?? [] });
    const links = centres.flatMap((name) => this.atlas.linksOf(name));
    // One of each kind of link comes before a second of any, so the opposite and both result verbs get columns.
    const turn = (link) => (link.type === "IS_A" ? 1000 : links.filter((other) => other.type === link.type).indexOf(link));
    const names = [...links].sort((a, b) => turn(a) - turn(b)).flatMap((link) => [link.from, link.to]);
    this.related = [...new Set([...centres, ...names])];
    this.room = Math.max(1, Math.min(5, Math.floor(this.surface.clientWidth / COLUMN)));
    const loose = this.first.some((concept) => !centres.some((name) => concept.primitives.includes(name)));
    this.columns = this.related.slice(0, Math.max(1, this.room - loose));
    const bringer = this.columns.findIndex((name) => links.some((link) => link.from === name && link.type === "BRINGS_ABOUT" && !centres.includes(name)));
    if (bringer > 0) this.columns.unshift(...this.columns.splice(bringer, 1));
    this.draw();
  }

  limit(kind, column) {
    return this.limits.get(`${kind}:${column}`) ?? FIRST[kind];
  }

  /** Open a primitive into a column, a concept into its entities, or an "n more" into more. */
  expand(node) {
    const { name, kind, column, concept } = node.data();
    if (node.hasClass("more")) this.limits.set(`${kind}:${column}`, this.limit(kind, column) + 2 * FIRST[kind]);
    else if (node.hasClass("primitive")) this.openColumn(name);
    else if (concept) this.opened = concept.name;
    this.draw(node.id());
  }

  openColumn(name) {
    if (this.columns.includes(name)) return;
    const spare = this.columns.findLastIndex((other) => !this.centres.includes(other));
    if (this.columns.length < this.room) this.columns.push(name);
    else this.columns[spare < 0 ? this.columns.length - 1 : spare] = name;
  }

  /** Each column with the concepts that it shows. A concept shows once. */
  contents() {
    const placed = new Set();
    const column = (name, candidates, total) => {
      const all = distinct(candidates);
      const fresh = all.filter((concept) => !placed.has(concept.name));
      const concepts = fresh.slice(0, this.limit("concepts", name));
      concepts.forEach((concept) => placed.add(concept.name));
      return { name, concepts, left: Math.max(total - all.length, 0) + fresh.length - concepts.length, held: fresh.length - concepts.length };
    };
    const columns = this.columns.map((name) => {
      const { concepts, members } = this.atlas.primitives.get(name);
      const asked = this.first.filter((concept) => concept.primitives.includes(name));
      // A few concepts with entities move up, or the third band would seldom have anything in it.
      const peopled = concepts.filter((concept) => concept.entities.length).slice(0, 3);
      return column(name, [...asked, ...concepts.slice(0, Math.max(0, FIRST.concepts - asked.length - peopled.length)), ...peopled, ...concepts], members);
    });
    const loose = column("", this.first.filter((concept) => !this.columns.some((name) => concept.primitives.includes(name))), 0);
    return loose.concepts.length ? [...columns, loose] : columns;
  }

  draw(selected) {
    const columns = this.contents();
    const width = Math.max(columns.length * COLUMN, 300) + 24;
    const middle = (i) => width / 2 + (i - (columns.length - 1) / 2) * COLUMN;
    const upper = this.upperRows(width);
    const headY = upper.bottom + (columns.length > 2 && upper.nodes.length ? 140 : 80);
    const conceptTop = headY + 52;
    const entityTop = conceptTop + Math.max(2, ...columns.map((column) => Math.ceil(column.concepts.length / 2))) * ROW + (columns.some((column) => column.left) ? 96 : 56);
    const nodes = [...upper.nodes, ...columns.flatMap((column, i) => [
      column.name ? [this.primitiveNode(column.name, middle(i), headY, 15)] : [],
      this.conceptNodes(column, middle(i), conceptTop + 52),
    ].flat())];
    const drawn = new Set();
    const entities = columns.flatMap((column, i) => this.entityNodes(column, middle(i), entityTop + 46, drawn));
    const bottom = Math.max(entityTop + 50, ...entities.map((node) => node.position.y + 36));
    this.cy.elements().remove();
    this.cy.add([
      ...band("Primitives", 0, 0, width, conceptTop - 8),
      ...band("Concepts", 0, conceptTop, width, entityTop - conceptTop - 8),
      ...band(entities.length ? "Entities" : "Entities: none under these concepts", 0, entityTop, width, bottom - entityTop),
      ...nodes, ...entities,
    ]);
    this.link(columns, headY);
    if (this.subject) this.cy.getElementById(this.subject.id).addClass("subject");
    this.fit();
    if (selected) this.point(this.cy.getElementById(selected)[0] ?? null);
  }

  /** The related primitives that have no column, in rows along the top. */
  upperRows(width) {
    const names = this.related.filter((name) => !this.columns.includes(name));
    const nodes = names.slice(0, this.limit("primitives", "")).map((name) => this.primitiveNode(name, 0, 0, 12));
    const left = names.length - nodes.length;
    if (left) nodes.push(moreNode("more:primitives", `${left} more`, {}, { kind: "primitives", column: "", held: left }));
    const across = Math.max(2, Math.floor(width / 150));
    nodes.forEach((node, i) => {
      const row = Math.floor(i / across);
      const inRow = Math.min(across, nodes.length - row * across);
      node.position = { x: (((i % across) + 0.5) * width) / inRow, y: 52 + row * 44 };
    });
    return { nodes, bottom: nodes.at(-1)?.position.y ?? 20 };
  }

  primitiveNode(name, x, y, size) {
    const { polarity } = this.atlas.primitives.get(name);
    const label = shortened(name, 16);
    const data = { id: `p:${name}`, name, label, size, colour: colour(polarity), ink: Math.abs(polarity) > 0.6 ? "#fff" : theme("ink") };
    return { classes: "primitive", data: { ...data, width: textWidth(label, size, "bold") + 2 * size, height: 2.5 * size }, position: { x, y } };
  }

  conceptNodes({ name, concepts, left, held }, x, top) {
    const rows = Math.ceil(concepts.length / 2);
    const nodes = concepts.map((concept, i) => {
      const [row, side] = [Math.floor(i / 2), i % 2 ? 1 : -1];
      const bulge = 16 + 26 * Math.sin((Math.PI * (row + 0.5)) / rows);
      const label = concept.name.length > 12 ? concept.name.replace(" ", "\n") : concept.name;
      const data = {
        id: `c:${concept.name}`, name: concept.name, concept, label: label.split("\n").map((line) => shortened(line, 13)).join("\n"),
        colour: colour(concept.polarity), width: 17, height: 17, side: side < 0 ? "left" : "right", margin: 4 * side,
      };
      return { classes: "concept", data, position: { x: x + side * bulge, y: top + row * ROW } };
    });
    if (left > 0) nodes.push(moreNode(`more:concepts:${name}`, `${number(left)} more`, { x, y: top + rows * ROW + 6 }, { kind: "concepts", column: name, held }));
    return nodes;
  }

  entityNodes({ name, concepts }, x, top, drawn) {
    // Each concept's best entity comes before a second of any, unless one concept is open or one entity was asked for.
    const ranked = concepts.flatMap((concept) => concept.entities.map((entity, rank) => ({
      entity, rank: `e:${entity.name}` === this.subject?.id ? -2 : concept.name === this.opened ? -1 : rank,
    })));
    const fresh = distinct(ranked.sort((a, b) => a.rank - b.rank).map(({ entity }) => entity)).filter((entity) => !drawn.has(entity.name));
    const nodes = fresh.slice(0, this.limit("entities", name)).map((entity, i) => {
      drawn.add(entity.name);
      const data = { id: `e:${entity.name}`, name: entity.name, entity, label: shortened(entity.name, 20), colour: colour(entity.polarity), width: 13, height: 13 };
      return { classes: "entity", data, position: { x: x + (i % 2 ? 62 : -62), y: top + Math.floor(i / 2) * 40 } };
    });
    const held = fresh.length - nodes.length;
    const left = held + concepts.reduce((sum, concept) => sum + concept.entityCount - concept.entities.length, 0);
    const position = { x, y: top + Math.ceil(nodes.length / 2) * 40 + 4 };
    return left ? [...nodes, moreNode(`more:entities:${name}`, `${number(left)} more`, position, { kind: "entities", column: name, held })] : nodes;
  }

  link(columns, headY) {
    const at = (id) => this.cy.getElementById(id)[0]?.position();
    const add = (source, target, classes, data) => at(source) && at(target) && this.cy.add({ classes, data: { source, target, ...data } });
    for (const { name, concepts } of columns) {
      for (const concept of concepts) {
        for (const primitive of new Set([name, ...concept.primitives])) add(`c:${concept.name}`, `p:${primitive}`, "expresses");
        for (const entity of concept.entities) add(`e:${entity.name}`, `c:${concept.name}`, "instance");
      }
    }
    for (const [from, to, score] of DATA.substitutes) {
      add(`c:${from}`, `c:${to}`, "substitutes", { width: 0.6 + 3.4 * score, bend: 8 });
    }
    for (const part of this.subject?.parts ?? []) add(this.subject.id, `c:${part}`, "relation", { label: "part", colour: theme("soft"), bend: 20 });
    const pairs = new Set();
    for (const { from, to, type, strength } of new Set([...this.centres, ...this.columns].flatMap((name) => this.atlas.linksOf(name)))) {
      const [a, b] = [at(`p:${from}`), at(`p:${to}`)];
      const pair = [from, to].sort().join("\n");
      if (!a || !b || pairs.has(pair)) continue;
      pairs.add(pair);
      const level = a.y === headY && b.y === headY;
      const skipped = level ? Math.round(Math.abs(a.x - b.x) / COLUMN) - 1 : 0; // columns that the link must arch over
      if ((skipped || !level) && !this.centres.includes(from) && !this.centres.includes(to)) continue;
      const bend = skipped ? Math.sign(a.x - b.x) * (45 + 25 * skipped) : 0;
      add(`p:${from}`, `p:${to}`, `relation ${type}`, { label: LINKS[type].forward, colour: LINKS[type].colour, width: 1 + strength, ...(bend && { bend }) });
    }
  }

  point(node) {
    super.point(node);
    this.cy.edges(".lit").removeClass("lit");
    if (node && !node.hasClass("primitive")) node.connectedEdges().addClass("lit");
  }
}
