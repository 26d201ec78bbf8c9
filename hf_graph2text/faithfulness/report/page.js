"use strict";
// Users' words reach the page only as text nodes.

const MOST_EDGES_DRAWN = 300;
const LONGEST_LABEL = 34;
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = "13px system-ui, sans-serif";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) element.append(child);
  return element;
}
const html = (tag, attributes, children = []) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, children = []) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function box(label, padding, height) {
  const letters = [...label];
  const shown = letters.length > LONGEST_LABEL ? letters.slice(0, LONGEST_LABEL - 1).join("") + "…" : label;
  return { label, shown, width: ruler.measureText(shown).width + padding, height, labelpos: "c" };
}

function drawing(entry) {
  if (entry.edges.length > MOST_EDGES_DRAWN) return `With ${entry.edges.length} edges, this graph is too large to draw.`;
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: "LR", nodesep: 12, edgesep: 8, ranksep: 36, marginx: 4, marginy: 4 });
  entry.nodes.forEach((label, node) => graph.setNode(String(node), box(label, 20, 28)));
  entry.edges.forEach(([source, label, target, doubtful], number) =>
    graph.setEdge(String(source), String(target), { ...box(label, 4, 16), doubtful, number }, String(number)));
  dagre.layout(graph);
  const caption = ({ x, y, label, shown }) => [svg("title", {}, [label]), svg("text", { x, y }, [shown])];
  const edges = graph.edges().map((key) => graph.edge(key)).map((edge) =>
    svg("g", { class: edge.doubtful ? "edge doubtful" : "edge", "data-nodes": `e${edge.number}` }, [
      svg("path", { d: "M" + edge.points.map(({ x, y }) => `${x} ${y}`).join("L") }),
      ...caption(edge),
    ]));
  const nodes = entry.nodes.map((label, node) => {
    const place = graph.node(String(node));
    const { x, y, width, height } = place;
    return svg("g", { class: entry.missing.includes(label) ? "node missing" : "node", "data-nodes": node, tabindex: 0 }, [
      svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 6 }),
      ...caption(place),
    ]);
  });
  const { width, height } = graph.graph();
  const style = `width: 100%; max-width: ${width}px; min-width: ${0.7 * width}px`;
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, style }, [...edges, ...nodes]);
}

const doubtfulEdges = (entry) => entry.edges.filter((edge) => edge[3]);

function card(entry) {
  const heading = html("h2", {}, [html("span", {}, [entry.name])]);
  if (entry.error) return html("article", {}, [heading, html("p", { class: "error" }, [entry.error])]);
  heading.append(html("span", { class: "score" }, [`score ${entry.score.toFixed(2)}`]));
  const words = entry.text.map(([piece, nodes, isAdded]) => {
    const said = nodes.length ? html("span", { class: "mention", "data-nodes": nodes.join(" ") }, [piece]) : piece;
    return isAdded ? html("mark", {}, [said]) : said;
  });
  const notes = [
    ...entry.missing.map((label) => html("li", { class: "missing" }, [`Missing: ${label}`])),
    ...doubtfulEdges(entry).map(([source, label, target]) =>
      html("li", { class: "doubtful" }, [`Doubtful: ${entry.nodes[source]} → ${label} → ${entry.nodes[target]}`])),
    ...entry.unsupported.map((name) => html("li", { class: "unsupported" }, [`Not in the graph: ${name}`])),
  ];
  const text = html("div", {}, [html("p", { class: "text" }, words), html("ul", {}, notes)]);
  const article = html("article", {}, [heading, html("div", { class: "drawing" }), text]);
  // Laying out thousands of graphs at once would take many seconds.
  undrawn.set(article, entry);
  approaching.observe(article);
  return article;
}

const undrawn = new Map();
const approaching = new IntersectionObserver((sightings) => {
  for (const { target } of sightings.filter((sighting) => sighting.isIntersecting)) {
    approaching.unobserve(target);
    target.querySelector(".drawing").replaceChildren(drawing(undrawn.get(target)));
  }
}, { rootMargin: "800px" });

function light(event) {
  for (const element of document.querySelectorAll(".lit")) element.classList.remove("lit");
  const pointed = event.target.closest?.("[data-nodes]");
  for (const node of pointed?.dataset.nodes.split(" ") ?? []) {
    for (const element of pointed.closest("article").querySelectorAll(`[data-nodes~="${node}"]`)) {
      element.classList.add("lit");
    }
  }
}
document.addEventListener("mouseover", light);
document.addEventListener("focusin", light);

function summarise(entries) {
  const judged = entries.filter((entry) => !entry.error);
  const count = (test) => judged.filter(test).length;
  const figures = [
    [entries.length, "graphs"],
    [judged.length ? (judged.reduce((sum, entry) => sum + entry.score, 0) / judged.length).toFixed(2) : "–", "mean score"],
    [count((entry) => entry.missing.length), "with missing nodes"],
    [count((entry) => doubtfulEdges(entry).length), "with doubtful edges"],
    [count((entry) => entry.unsupported.length), "with added words"],
    [entries.length - judged.length, "skipped"],
  ];
  document.getElementById("summary").replaceChildren(...figures.map(([figure, name]) =>
    html("span", {}, [html("b", {}, [String(figure)]), name])));
}

const given = JSON.parse(document.getElementById("entries").textContent);
if (given.length) summarise(given);
filled(document.querySelector("main"), {}, given.map(card));
