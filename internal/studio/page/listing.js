import { make } from "./dom.js";

const keywords =
  "break|case|const|continue|default|discard|do|else|fn|for|func|if|import|in|inout|layout|let|loop|out|package|range|return|struct|switch|type|uniform|var|void|while";
const tokens = new RegExp(`(//.*)|\\b(\\d[\\w.]*)|\\b(${keywords}|Op[A-Z]\\w*)\\b`);
const classes = ["", "comment", "number", "keyword"];

/**
 * A line of code in any of the languages, which are alike enough to share one highlighter.
 * @param {string} text
 */
export function codeLine(text) {
  const line = make("div", { className: "line" });
  for (const [i, part] of text.split(tokens).entries()) {
    if (part) line.append(i % 4 ? make("span", { className: classes[i % 4] }, part) : part);
  }
  return line;
}
