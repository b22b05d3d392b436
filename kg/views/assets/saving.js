// Saving what a graph shows now, as PNG or SVG.

function download(blob, extension) {
  const name = document.title.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase();
  const link = el("a", { href: URL.createObjectURL(blob), download: `${name}.${extension}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function saveButtons(currentGraph) {
  const png = () => download(currentGraph().png({ output: "blob", scale: 2, bg: theme("paper") }), "png");
  const svg = () => download(new Blob([toSvg(currentGraph())], { type: "image/svg+xml" }), "svg");
  return [control("PNG", png, "Save as PNG"), control("SVG", svg, "Save as SVG")];
}

/** Cytoscape has no SVG output. This one covers the shapes, curves and labels that our pages use. */
function toSvg(cy) {
  const { x1, y1, w, h } = cy.extent();
  const root = svgNode("svg", { viewBox: [x1, y1, w, h].join(" "), width: cy.width(), height: cy.height(), "font-family": theme("sans") });
  root.append(svgNode("rect", { x: x1, y: y1, width: w, height: h, fill: theme("paper") }));
  const visible = cy.elements(":visible");
  const layers = [visible.nodes(".ground"), visible.edges(), visible.nodes().not(".ground")];
  for (const item of layers.flatMap((layer) => layer.toArray())) {
    const group = svgNode("g", { opacity: item.numericStyle("opacity") });
    group.append(...(item.isNode() ? [svgShape(item)] : svgLink(item)));
    root.append(group);
  }
  for (const item of visible.toArray()) if (item.style("label")) root.append(svgLabel(item));
  return new XMLSerializer().serializeToString(root);
}

function svgNode(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, typeof value === "number" ? +value.toFixed(2) : value);
  return node;
}

function svgShape(node) {
  const { x, y } = node.position();
  const [width, height] = [node.width(), node.height()];
  const corner = { ellipse: width / 2, "round-rectangle": Math.min(8, height / 4) }[node.style("shape")] ?? 0;
  return svgNode("rect", {
    x: x - width / 2, y: y - height / 2, width, height, rx: corner,
    fill: node.style("background-color"), "fill-opacity": node.numericStyle("background-opacity"),
    stroke: node.style("border-color"), "stroke-width": node.numericStyle("border-width"),
  });
}

function svgLink(edge) {
  const [from, to] = [edge.sourceEndpoint(), edge.targetEndpoint()];
  const bend = edge.controlPoints()?.[0] ?? from;
  const stroke = edge.style("line-color");
  const parts = [svgNode("path", {
    d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`, fill: "none", stroke,
    "stroke-width": edge.numericStyle("width"), "stroke-dasharray": edge.style("line-style") === "solid" ? "none" : "6 3",
  })];
  if (edge.style("target-arrow-shape") !== "none") {
    const angle = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
    parts.push(svgNode("path", { d: "M1 0L-9 -5V5Z", fill: stroke, transform: `translate(${to.x} ${to.y}) rotate(${angle})` }));
  }
  return parts;
}

function svgLabel(item) {
  const size = item.numericStyle("font-size");
  const box = item.boundingBox({ includeNodes: false, includeEdges: false, includeOverlays: false, includeUnderlays: false });
  const lines = item.style("label").replace(/[\x00-\x09\x0b-\x1f]/g, " ").split("\n"); // XML forbids control characters
  const text = svgNode("text", {
    "font-size": size, "font-weight": item.style("font-weight"), "text-anchor": "middle", fill: item.style("color"),
    stroke: item.style("text-outline-color"), "stroke-width": 2 * item.numericStyle("text-outline-width"),
    "stroke-linejoin": "round", "paint-order": "stroke", opacity: item.numericStyle("opacity"),
  });
  lines.forEach((line, row) => {
    const y = (box.y1 + box.y2) / 2 + size * (row - (lines.length - 1) / 2 + 0.35);
    text.appendChild(svgNode("tspan", { x: (box.x1 + box.x2) / 2, y })).textContent = line;
  });
  return text;
}
