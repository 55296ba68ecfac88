// Every text of a page that a person may read or hear, shown or not, with the start of the element that holds it.
() => {
  const SPOKEN = ["aria-label", "aria-description", "aria-valuetext", "title", "placeholder", "alt", "label"];
  const found = [];
  const read = (element) => {
    if (element.matches("script, style, [translate=no], body [lang]")) return;
    const texts = SPOKEN.map((name) => element.getAttribute(name));
    if (element.matches("input[type=submit], input[type=button]")) texts.push(element.value);
    if (element.matches("meta[name=description], meta[property$=title], meta[property$=description]"))
      texts.push(element.content);
    for (const node of (element instanceof HTMLTemplateElement ? element.content : element).childNodes) {
      if (element.matches("textarea[name]")) break; // It holds a value, as an input does.
      if (node instanceof Element) read(node);
      // While scripts are on, the markup in a noscript is text.
      else if (node instanceof Text) texts.push(element.matches("noscript") ? node.data.replace(/<.*?>/gs, "") : node.data);
    }
    for (const text of texts) if (text?.trim()) found.push([text.trim(), element.cloneNode().outerHTML.slice(0, 80)]);
  };
  read(document.documentElement);
  return found;
};
