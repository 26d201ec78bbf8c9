// Follows the report's script, and uses its `html`, `card` and `summarise`.

const byId = (id) => document.getElementById(id);
const statusLine = byId("status");
let shown = [];
let droppedFile = null;
let latestRequest = 0;

async function post(path, body, type) {
  const reply = await fetch(path, { method: "POST", body, headers: { "Content-Type": type } });
  if (reply.status === 413) throw new Error("That is more than this server takes at once; use the command line.");
  if (!reply.ok) throw new Error((await reply.json()).detail);
  return reply.json();
}

function say(message, isError = false) {
  statusLine.replaceChildren(html("span", isError ? { class: "error" } : {}, [message]));
}

function editable(entry, number, isOpen = false) {
  const article = card(entry);
  if (entry.error) return article;
  const sentences = entry.segments.map(({ text, edges, by }) =>
    html("li", { class: "segment", "data-nodes": edges.map((edge) => `e${edge}`).join(" "), tabindex: 0 },
      [by === "model" ? text : `${text} (${by})`]));
  const editor = html("textarea", { rows: 3, "aria-label": "Text" }, [entry.text.map(([piece]) => piece).join("")]);
  const button = html("button", {}, ["Check"]);
  button.addEventListener("click", async () => {
    try {
      const body = JSON.stringify({ inputs: [entry.input], texts: [editor.value] });
      const [checked] = await post("page/check", body, "application/json");
      if (!article.isConnected) return;
      if (checked.error) throw new Error(checked.error);
      shown[number] = { ...checked, name: entry.name, left_out: entry.left_out };
      article.replaceWith(editable(shown[number], number, true));
      summarise(shown);
    } catch (error) {
      say(error.message, true);
    }
  });
  const part = (title, children, open) => html("details", open ? { open } : {}, [html("summary", {}, [title]), ...children]);
  const side = article.lastChild;
  if (entry.left_out) side.append(html("ul", {}, [html("li", {}, [`Facts left out in reading: ${entry.left_out}`])]));
  if (sentences.length) side.append(part("Sentences and their facts", [html("ul", {}, sentences)]));
  side.append(part("Edit the text", [editor, button], isOpen));
  return article;
}

async function describe() {
  const request = ++latestRequest;
  const query = { name: droppedFile?.name ?? "", subject_column: byId("subject").value, drop: byId("drop").value };
  say("Writing…");
  try {
    const body = droppedFile ?? byId("source").value;
    const found = await post(`page/describe?${new URLSearchParams(query)}`, body, "application/octet-stream");
    if (request !== latestRequest) return;
    shown = found.sort((a, b) => (a.score ?? -1) - (b.score ?? -1));
    document.querySelector("main").replaceChildren(...shown.map((entry, number) => editable(entry, number)));
    summarise(shown);
    say(droppedFile ? `From ${droppedFile.name}` : "");
  } catch (error) {
    if (request === latestRequest) say(error.message, true);
  }
}

function take(file) {
  droppedFile = file;
  describe();
}

document.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  describe();
});
byId("source").addEventListener("input", () => (droppedFile = null));
byId("file").addEventListener("change", (event) => take(event.target.files[0] ?? null));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  take(event.dataTransfer.files[0]);
});
