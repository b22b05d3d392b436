// A graph that works by mouse, touch and keyboard. Nodes of class "ground" are scenery and take no events.

const SHARED_STYLE = [
  { selector: "node, edge", style: {
    "font-family": theme("sans").replaceAll('"', ""), "font-size": 13, color: theme("ink"),
    "text-outline-color": theme("paper"), "text-outline-width": 2, "overlay-opacity": 0, "z-index-compare": "manual",
  } },
  { selector: "node", style: { "text-valign": "center", "text-wrap": "wrap", "z-index": 2 } },
  { selector: "node[width]", style: { width: "data(width)", height: "data(height)" } },
  { selector: "node[colour]", style: { "background-color": "data(colour)" } },
  { selector: "[label]", style: { label: "data(label)" } },
  { selector: "edge", style: { "curve-style": "straight", width: 1, "line-color": "#c9c6bc", events: "no", "z-index": 1 } },
  { selector: "edge[width]", style: { width: "data(width)" } },
  { selector: "edge[bend]", style: { "curve-style": "unbundled-bezier", "control-point-distances": "data(bend)" } },
  { selector: ".ground", style: { events: "no", "z-index": 0, "background-color": theme("wash") } },
  { selector: ".band", style: { shape: "round-rectangle" } },
  { selector: ".caption", style: {
    width: 1, height: 1, "background-opacity": 0, "text-halign": "right", "text-outline-width": 0,
    "font-size": 11, "font-weight": "bold", color: theme("soft"),
  } },
  { selector: ".more", style: {
    shape: "round-rectangle", "background-color": theme("card"), "border-width": 1, "border-color": "#c9c6bc",
    "font-size": 12, color: theme("soft"), "text-outline-width": 0,
  } },
];
const STATE_STYLE = [
  { selector: ".current", style: { "border-width": 3, "border-color": theme("ink"), "z-index": 9 } },
  { selector: ".faded", style: { opacity: 0.13 } },
];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ruler = document.createElement("canvas").getContext("2d");

const shortened = (text, length) => ([...text].length > length ? `${[...text].slice(0, length - 1).join("")}…` : text);

function textWidth(text, size, weight = "normal") {
  ruler.font = `${weight} ${size}px ${theme("sans")}`;
  return ruler.measureText(text).width;
}

/** A horizontal band with its name in the corner. */
function band(name, left, top, width, height) {
  return [
    { classes: "ground band", data: { width, height }, position: { x: left + width / 2, y: top + height / 2 } },
    { classes: "ground caption", data: { label: name.toUpperCase() }, position: { x: left + 14, y: top + 18 } },
  ];
}

function moreNode(id, label, position, data = {}) {
  return { classes: "more", data: { id, label, width: textWidth(label, 12) + 20, height: 24, ...data }, position };
}

function keyboardKey() {
  const rows = [["/", "search"], ["← ↑ ↓ →", "move"], ["Enter", "open"], ["Esc", "go back"], ["+ − 0", "zoom, fit"]];
  return [el("h3", "Keys"), el("div.key", rows.map(([key, use]) => [el("kbd", key), el("span.soft", use)]))];
}

class Canvas {
  /** `onPoint(node)` follows the selection, with null for none. `onOpen(node)` follows a click or Enter. */
  constructor(label, { onPoint, onOpen }) {
    Object.assign(this, { onPoint, onOpen });
    this.surface = el("div.canvas", { tabindex: 0, role: "application", "aria-label": label, onkeydown: (event) => this.press(event) });
    const buttons = [control("+", () => this.zoom(1.5), "Zoom in"), control("−", () => this.zoom(1 / 1.5), "Zoom out"), control("Fit", () => this.fit())];
    this.stage = el("div.stage", this.surface, el("div.zoom", buttons));
  }

  /** Call once the stage is in the page and has a size. */
  start(style, elements = [], options = {}) {
    this.cy = cytoscape({
      container: this.surface, elements, style: [...SHARED_STYLE, ...style, ...STATE_STYLE], layout: { name: "preset", fit: false },
      autoungrabify: true, autounselectify: true, boxSelectionEnabled: false, minZoom: 0.05, maxZoom: 6, ...options,
    });
    this.cy.on("tap", ({ target }) => {
      this.surface.focus({ preventScroll: true });
      this.point(target === this.cy ? null : target);
      if (target !== this.cy) this.onOpen(target);
    });
    this.cy.on("mouseover mouseout", "node", ({ type, target }) => {
      this.surface.style.cursor = type === "mouseover" ? "pointer" : "";
      this.surface.title = type === "mouseover" ? target.data("name") ?? "" : "";
    });
    return this.cy;
  }

  point(node) {
    this.cy.nodes(".current").removeClass("current");
    node?.addClass("current");
    if (node) this.reveal(node);
    this.onPoint(node);
  }

  reveal(node) {
    const { x, y } = node.renderedPosition();
    if (x < 10 || y < 10 || x > this.cy.width() - 10 || y > this.cy.height() - 10) this.cy.center(node);
  }

  fit() {
    this.cy.resize().fit(this.cy.nodes(".ground"), 12);
    if (this.cy.zoom() > 1.25) this.cy.zoom(1.25).center(this.cy.nodes(".ground"));
  }

  zoom(factor) {
    this.cy.zoom({ level: this.cy.zoom() * factor, renderedPosition: { x: this.cy.width() / 2, y: this.cy.height() / 2 } });
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const current = this.cy.nodes(".current")[0];
    if (event.key in ARROWS) this.step(current, ARROWS[event.key]);
    else if (event.key === "Enter" && current) this.onOpen(current);
    else if (event.key === "+" || event.key === "=") this.zoom(1.5);
    else if (event.key === "-") this.zoom(1 / 1.5);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
  }

  /** Select the nearest node in a direction, or the one nearest the middle if none is selected. */
  step(current, [right, down]) {
    const { x1, y1, w, h } = this.cy.extent();
    const from = current?.position() ?? { x: x1 + w / 2, y: y1 + h / 2 };
    const { ele } = this.cy.nodes().not(".ground, .faded").min((node) => {
      const [dx, dy] = [node.position("x") - from.x, node.position("y") - from.y];
      const [along, across] = [dx * right + dy * down, Math.abs(dx * down - dy * right)];
      return !current ? Math.hypot(dx, dy) : along > 1 ? along + 2 * across : Infinity;
    });
    if (ele) this.point(ele);
  }
}
