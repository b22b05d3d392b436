// What every page shares. All text enters the page as text nodes, never as markup.

const DATA = JSON.parse(document.getElementById("data").textContent);
const theme = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** An element: el("button.chip", {onclick}, "text", child). Children that are null or false are left out. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (name === "style") Object.assign(node.style, value);
    else node.setAttribute(name, value);
  }
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child != null && child !== false) node.append(child);
  return node;
}

// Orange against blue stays distinct under all three kinds of colour blindness.
const SCALE = [[158, 48, 6], [226, 110, 40], [243, 180, 122], [208, 206, 199], [146, 190, 226], [58, 132, 200], [16, 72, 142]];

function colour(polarity, alpha = 1) {
  const at = ((Math.max(-1, Math.min(1, polarity ?? 0)) + 1) / 2) * (SCALE.length - 1);
  const low = Math.min(Math.floor(at), SCALE.length - 2);
  const parts = SCALE[low].map((part, i) => Math.round(part + (SCALE[low + 1][i] - part) * (at - low)));
  return alpha === 1 ? `rgb(${parts})` : `rgba(${parts},${alpha})`;
}

const number = (value) => value.toLocaleString("en");
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const signed = (value, digits = 2) => (value > 0 ? "+" : value < 0 ? "−" : "") + Math.abs(value).toFixed(digits);
const dot = (background) => el("span.dot", { style: { background } });
const control = (text, onclick, label = text) => el("button.control", { onclick, "aria-label": label, title: label }, text);

function chip(text, polarity, onclick) {
  return el(onclick ? "button.chip" : "span.chip", { onclick }, dot(colour(polarity)), text);
}

/** The colour scale, with a marker if a polarity is given. */
function scale(polarity) {
  const background = `linear-gradient(to right, ${SCALE.map((parts) => `rgb(${parts})`)})`;
  const marker = polarity != null && el("b", { style: { left: `${50 + polarity * 48}%`, background: colour(polarity) } });
  const middle = polarity == null ? el("span", "neutral") : el("strong", `polarity ${signed(polarity)}`);
  return el("div.scale", el("i", { style: { background } }, marker), el("div", el("span", "negative"), middle, el("span", "positive")));
}

/** A search box that "/" reaches from anywhere. */
function searchBox(placeholder, onSearch, onEnter) {
  const box = el("input.control", { type: "search", placeholder, "aria-label": placeholder });
  box.oninput = () => onSearch(box.value.trim().toLowerCase());
  box.onkeydown = (event) => event.key === "Enter" && onEnter ? onEnter() : undefined;
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === box) return;
    event.preventDefault();
    box.focus();
  });
  return box;
}

function frame(subtitle, tools, ...content) {
  const header = el("header", el("span.brand", "kg"), el("h1", document.title), el("span.soft", subtitle), el("div.tools", tools));
  document.body.append(header, el("main", content));
}
