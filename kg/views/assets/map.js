// The map of all primitives. Names keep one size on screen, and as many show as fit without touching.

const MAP_STYLE = [
  { selector: ".region", style: { "background-color": "#fff", "border-width": 1.5, "border-color": theme("line") } },
  { selector: ".named", style: { "z-index": 5, "text-outline-color": "#fff", "text-outline-opacity": 0.92 } },
  { selector: "edge", style: { "line-color": theme("ink"), opacity: 0.7, "z-index": 4 } },
];
const NAME_SIZE = { leading: 12.5, other: 10.5 }; // in pixels on screen
const MOST_NAMES = 260;

class PrimitiveMap extends Canvas {
  constructor(atlas, handlers) {
    super("Map of primitives. Arrow keys move, Enter opens.", handlers);
    this.atlas = atlas;
  }

  draw() {
    const upright = this.surface.clientHeight > this.surface.clientWidth;
    const circle = ({ x, y, radius }, classes, data) => ({
      classes, data: { width: 2 * radius, height: 2 * radius, ...data }, position: upright ? { x: y, y: x } : { x, y },
    });
    const primitives = [...this.atlas.primitives.values()];
    this.start(MAP_STYLE, [
      ...DATA.regions.map((region) => circle(region, "ground region")),
      ...primitives.map((p) => circle(p, "primitive", { id: `p:${p.name}`, name: p.name, colour: colour(p.polarity) })),
    ], { textureOnViewport: true });
    this.widths = new Map();
    this.bySize = primitives.sort((a, b) => b.members - a.members);
    this.fit();
    this.name();
    this.cy.on("viewport resize", () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.name(), 120);
    });
  }

  node(name) {
    return this.cy.getElementById(`p:${name}`);
  }

  /** Fade the primitives that fail the test. */
  filter(passes) {
    this.cy.batch(() => this.bySize.forEach((p) => this.node(p.name).toggleClass("faded", !passes(p))));
    this.name();
  }

  /** Links are drawn for the selected primitive only: all at once they would hide the map. */
  point(node) {
    super.point(node);
    this.cy.edges().remove();
    for (const { from, to } of node ? this.atlas.linksOf(node.data("name")) : []) {
      this.cy.add({ data: { source: `p:${from}`, target: `p:${to}`, bend: 40, width: 1.2 / this.cy.zoom() } });
    }
    this.name();
  }

  name() {
    const zoom = this.cy.zoom();
    const { x1, y1, x2, y2 } = this.cy.extent();
    const shown = this.bySize.filter((p) => {
      const node = this.node(p.name);
      const { x, y } = node.position();
      return x > x1 && x < x2 && y > y1 && y < y2 && !node.hasClass("faded");
    });
    const chosen = this.cy.nodes(".current").closedNeighborhood().nodes().map((node) => this.atlas.primitives.get(node.data("name")));
    const leaders = new Set([...chosen, ...shown.filter((p) => p.leads)]);
    const roomy = (p) => p.radius * zoom > (Math.abs(p.polarity) > 0.3 ? 3.5 : 6) + 2 * p.name.includes("_") || shown.length < 150;
    const taken = [];
    this.cy.batch(() => {
      this.cy.nodes(".named").removeClass("named").removeStyle();
      for (const p of new Set([...leaders, ...shown.filter(roomy)])) {
        const size = leaders.has(p) ? NAME_SIZE.leading : NAME_SIZE.other;
        const lines = p.name.split("_");
        if (!this.widths.has(p)) this.widths.set(p, Math.max(...lines.map((line) => textWidth(line, 10, "bold"))) / 10);
        const box = { ...this.node(p.name).position(), w: (this.widths.get(p) * size + 12) / zoom, h: (size * lines.length + 9) / zoom };
        if (taken.some((other) => Math.abs(other.x - box.x) * 2 < other.w + box.w && Math.abs(other.y - box.y) * 2 < other.h + box.h)) continue;
        this.node(p.name).addClass("named").style({
          label: lines.join("\n"), "font-size": size / zoom, "text-outline-width": 2.2 / zoom, "font-weight": leaders.has(p) ? "bold" : "normal",
        });
        if (taken.push(box) === MOST_NAMES) break;
      }
    });
  }
}
