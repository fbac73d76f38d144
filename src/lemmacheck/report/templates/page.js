const all = (selector) => [...document.querySelectorAll(selector)];
const search = document.querySelector("nav input");
let chosen = "all";

function filter() {
  const words = search.value.toLowerCase();
  for (const button of all("nav button")) button.setAttribute("aria-pressed", button.value === chosen);
  for (const card of all(".card")) {
    const wanted = chosen === "all" || card.classList.contains(chosen) || (chosen === "failing" && "failing" in card.dataset);
    card.hidden = !wanted || !card.dataset.words.toLowerCase().includes(words);
  }
  for (const step of all(".document a")) step.classList.toggle("dimmed", document.querySelector(step.hash).hidden);
}

function reveal(hash) {
  const card = document.getElementById(hash.slice(1));
  if (!card?.matches(".card")) return;
  card.hidden = false;
  card.open = true;
  card.scrollIntoView();
}

for (const button of all("nav button")) button.onclick = () => { chosen = button.value; filter(); };
for (const link of all("a[href^='#']")) link.addEventListener("click", () => reveal(link.getAttribute("href")));
for (const node of all(".graph [data-name]")) {
  const light = (on) => {
    for (const edge of node.closest("svg").querySelectorAll(".edge")) {
      edge.classList.toggle("lit", on && [edge.dataset.base, edge.dataset.user].includes(node.dataset.name));
    }
  };
  node.onpointerenter = () => light(true);
  node.onpointerleave = () => light(false);
}
for (const pane of all(".document")) {
  const first = pane.querySelector("a.refuted");
  if (first) pane.scrollTop = first.offsetTop - pane.clientHeight / 2;
}
search.oninput = filter;
reveal(location.hash);
