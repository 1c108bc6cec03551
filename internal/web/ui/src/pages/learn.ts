import { type Child, h } from "../dom";
import { history } from "../learn/history";
import { lessons } from "../learn/lessons";
import { reference } from "../learn/reference";
import { tutorial } from "../learn/tutorial";
import { hallOfFame, library } from "../learn/warriors";
import type { Visit } from "./page";

interface Chapter {
  id: string;
  title: string;
  content(visit: Visit): Child | Promise<Child>;
}

const course = lessons.map((lesson, i): Chapter => ({ id: lesson.id, title: `${i + 1}. ${lesson.title}`, content: (visit) => tutorial(lesson, visit) }));
const references: Chapter[] = [
  { id: "instructions", title: "Instructions", content: reference },
  { id: "encyclopedia", title: "Encyclopedia", content: library },
  { id: "hall-of-fame", title: "Hall of Fame", content: hallOfFame },
  { id: "history", title: "History", content: history },
];

export default async function learn(visit: Visit): Promise<HTMLElement> {
  const open = [...course, ...references].find(({ id }) => id === visit.path[0]) ?? course[0];
  const link = (chapter: Chapter) => h("a", { href: `#/learn/${chapter.id}`, ariaCurrent: chapter === open ? "page" : null }, chapter.title);
  const contents = h("nav", { className: "contents", ariaLabel: "Chapters" }, h("h3", {}, "Tutorial"), course.map(link), h("h3", {}, "Reference"), references.map(link));
  const article = h("article", {}, await open.content(visit));
  requestAnimationFrame(() => contents.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" }));
  return h("div", { className: "page book" }, contents, article);
}
