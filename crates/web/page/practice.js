// Practice: a game's mistakes to retry, or a file's puzzles.

import { drawRoll } from "./die.js";
import { element } from "./dom.js";
import { hub } from "./hub.js";
import { knock } from "./preferences.js";
import { arrow } from "./squares.js";
import { createStage, sideOf } from "./stage.js";
import { refill, showTools } from "./tools.js";
import { speak } from "./widgets.js";

/** @import { PracticeScreen, Screen, Source, Told, TryAction } from "./messages.js" */
/** @import { Tool } from "./tools.js" */

/** @type {(action: TryAction) => void} */
const attempt = (action) => hub.send({ type: "try", action });

/** @type {(events: Told[]) => string} */
const arrowsOf = (events) =>
  events
    .map(({ event }) =>
      event.choice && /wrong|hint/.test(event.type)
        ? arrow(event.choice.uci, event.type === "wrong" ? "bad" : "good")
        : "",
    )
    .join("");

/** @type {(screen: PracticeScreen) => (HTMLElement | string)[]} */
function drawTask({ view, events, title, task, score }) {
  if (view.phase === "over") return [element("h2", "", "That was all"), element("p", "", score)];
  const news = events.filter(({ event }) => !["set", "rolled"].includes(event.type));
  const types = news.map(({ event }) => event.type);
  const words = view.phase === "thinking" ? "Thinking…" : news.map(({ text }) => text).join(" ");
  const mood = types.includes("wrong") ? "wrong" : types.includes("right") ? "right" : "";
  const roll = view.phase !== "done" && view.board?.roll;
  const heading = element("div", "", element("h2", "", title ?? "Practice"), element("p", "note", task ?? ""));
  return [
    element("div", "turn", heading, roll ? drawRoll(roll, false) : ""),
    words && element("div", `notice ${mood}`, words),
  ];
}

/** @type {(source: Source) => Screen} */
export function practiceScreen(source) {
  const stage = createStage(
    (text) => attempt({ type: "move", text }),
    () => {},
  );
  stage.setNames(["White", "Black"]);
  return {
    element: stage.element,
    ask: () => hub.send({ type: "practise", source }),
    take(reply) {
      stage.explain(reply);
      if (reply.type !== "practice") return;
      const { view, record, events } = reply;
      if (view.task && view.board && record) {
        const { mainLine } = stage.setRecord(record);
        stage.bottom = sideOf(view.task.color);
        stage.show(mainLine[mainLine.length - 1], view.board, { mayMove: true, arrows: arrowsOf(events) });
      }
      if (events.some(({ event }) => event.type === "right")) knock();
      speak(events.map(({ text }) => text).join(" "));
      refill(stage.status, drawTask(reply));
      stage.element.dataset.phase = view.phase;
      stage.extra.replaceChildren(element("p", "note", view.task?.source ?? ""));
      const isOff = view.phase !== "solving";
      const isOver = view.phase === "over";
      /** @type {Tool[]} */
      const tools = [
        { icon: "hint", label: "Hint", act: () => attempt({ type: "hint" }), isOff },
        { icon: "target", label: "Solution", act: () => attempt({ type: "solution" }), isOff },
        {
          icon: "forward",
          label: "Next",
          act: () => attempt({ type: "next" }),
          isOff: !view.task,
          isPrimary: view.phase === "done",
        },
        { icon: "close", label: "Done", act: () => history.back(), isPrimary: isOver },
      ];
      showTools(stage.tools, tools);
    },
  };
}
