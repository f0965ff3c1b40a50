const SURE = 0.95;
const element = (id) => document.getElementById(id);
const [input, output, menu, modelChoice] = ["input", "output", "menu", "model"].map(element);
const models = await (await fetch("api/models")).json();
const drafts = { translit: "", translate: "" };
// A picked reading is remembered by the typed word and which occurrence it is, so that it survives further typing.
const picks = new Map();
let branch = "translit";
let isBusy = false;
let isStale = false;

function say(message, isFault = false) {
  element("status").textContent = message;
  element("status").classList.toggle("fault", isFault);
}

async function post(path, body, type) {
  const response = await fetch(path, { method: "POST", body, headers: { "Content-Type": type } });
  if (!response.ok) throw new Error((await response.json()).detail);
  return response;
}

// One request at a time: what is typed meanwhile goes in the next.
async function update() {
  isStale = true;
  if (isBusy) return;
  isBusy = true;
  while (isStale) {
    isStale = false;
    const [asked, text] = [branch, input.value.toWellFormed().normalize("NFC")];
    const request = { text, model: modelChoice.value, ...(asked === "translit" && { alternatives: 5 }) };
    if (asked === "translate" && text) say("Translating…");
    try {
      const result = await (await post(`api/${asked}`, JSON.stringify(request), "application/json")).json();
      if (asked === branch) show(result);
      say("");
    } catch (error) {
      output.replaceChildren();
      say(error.message, true);
    }
  }
  isBusy = false;
}

function show({ text, words = [] }) {
  const characters = [...text]; // The API counts code points.
  const [pieces, seen] = [document.createDocumentFragment(), new Map()];
  let shift = 0;
  let shown = 0;
  for (const { typed, start, end, candidates } of words) {
    const length = [...candidates[0].text].length;
    seen.set(typed, (seen.get(typed) ?? 0) + 1);
    if (candidates.length > 1 && candidates[0].probability < SURE) {
      const key = `${modelChoice.value} ${typed} ${seen.get(typed)}`;
      pieces.append(characters.slice(shown, start + shift).join(""), uncertainWord(key, candidates));
      shown = start + shift + length;
    }
    shift += length - (end - start);
  }
  pieces.append(characters.slice(shown).join(""));
  menu.hidden = true;
  output.replaceChildren(pieces);
}

function uncertainWord(key, candidates) {
  const word = document.createElement("span");
  Object.assign(word, { className: "uncertain", tabIndex: 0, role: "button", ariaHasPopup: "menu" });
  const refresh = () => {
    word.textContent = picks.get(key) ?? candidates[0].text;
    word.classList.toggle("picked", picks.has(key));
  };
  refresh();
  word.onclick = () => openMenu(word, candidates, (text) => (picks.set(key, text), refresh()));
  word.onkeydown = (event) => {
    if (["Enter", " ", "ArrowDown"].includes(event.key)) (event.preventDefault(), word.click());
  };
  return word;
}

function openMenu(word, candidates, pick) {
  const close = () => ((menu.hidden = true), word.focus());
  const items = candidates.map(({ text, probability }) => {
    const item = Object.assign(document.createElement("button"), { role: "menuitem" });
    const share = probability < 0.01 ? "<1%" : `${Math.round(100 * probability)}%`;
    item.append(text, Object.assign(document.createElement("small"), { textContent: share }));
    item.onclick = () => (pick(text), close());
    return item;
  });
  menu.replaceChildren(...items);
  menu.hidden = false;
  const box = word.getBoundingClientRect();
  menu.style.top = `${box.bottom + scrollY + 4}px`;
  menu.style.left = `${Math.max(0, Math.min(box.left, innerWidth - menu.offsetWidth - 8)) + scrollX}px`;
  menu.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) items.at((items.indexOf(document.activeElement) + step) % items.length).focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else return;
    event.preventDefault();
  };
  items[0].focus();
}

async function convertFile(file) {
  if (!file) return;
  say(`Converting ${file.name}…`);
  try {
    const query = new URLSearchParams({ name: file.name, model: modelChoice.value, field: element("field").value.trim() });
    const response = await post(`api/convert?${query}`, file, "application/octet-stream");
    const href = URL.createObjectURL(await response.blob());
    const download = file.name.replace(/(\.[^.]*)?$/, ".native$1");
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    say(`Saved ${download}.`);
  } catch (error) {
    say(error.message, true);
  }
  element("file").value = "";
}

function switchTo(chosen) {
  drafts[branch] = input.value;
  branch = chosen;
  input.value = drafts[branch];
  for (const tab of element("tabs").children) tab.ariaSelected = tab.dataset.branch === branch;
  element("translit-only").hidden = branch !== "translit";
  modelChoice.replaceChildren(...models.filter((m) => m.branch === branch).map((m) => new Option(m.title, m.name)));
  output.replaceChildren();
  update();
}

input.oninput = () => (input.value || picks.clear(), update());
modelChoice.onchange = update;
element("copy").onclick = () => navigator.clipboard.writeText(output.textContent).then(() => say("Copied."));
element("file").onchange = (event) => convertFile(event.target.files[0]);
document.onpointerdown = (event) => {
  if (!menu.contains(event.target)) menu.hidden = true;
};
document.ondragover = (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
};
document.ondrop = (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  if (branch === "translit") convertFile(event.dataTransfer.files[0]);
};
for (const tab of element("tabs").children) tab.onclick = () => switchTo(tab.dataset.branch);
element("tabs").hidden = !models.some((model) => model.branch === "translate");
switchTo("translit");
