// The sheet that starts a game. It remembers the last choices, so a game is two taps away.

import { element } from "./dom.js";
import { hub, today } from "./hub.js";
import { prefer, preferences } from "./preferences.js";
import { capital, form, input, sheet, toggle } from "./widgets.js";

/** @import { Color, Kind, Rule } from "./messages.js" */

export const NAMES = { dice: "Dice Chess", chess: "Chess", chess960: "Chess960" };
const CLOCKS = [
  [3, 2],
  [5, 3],
  [10, 5],
  [30, 0],
];

/** @type {(legend: string, options: string[][], chosen: string, change: (value: string) => void) => HTMLElement} */
function choices(legend, options, chosen, change) {
  const labels = options.map(([value, text]) => {
    const radio = Object.assign(element("input", "unseen"), {
      type: "radio",
      name: legend,
      value,
      checked: value === chosen,
    });
    radio.addEventListener("change", () => change(value));
    return element("label", "", radio, element("span", "", text));
  });
  return element(
    "fieldset",
    "",
    element("legend", "", legend),
    element("div", `segments of-${options.length}`, ...labels),
  );
}

/** @type {(game: Kind, started: () => void) => void} */
export function showSetup(game, started) {
  const { rules, levels, address } = hub.welcome;
  const opponents = [
    ["ai", "Computer"],
    ["beside", "Friend here"],
    ...(address ? [["invited", "Friend by link"]] : []),
  ];
  if (!opponents.some(([value]) => value === preferences.opponent)) prefer({ opponent: "ai" });
  /** @type {(changes: Partial<typeof preferences>) => void} */
  const change = (changes) => {
    prefer(changes);
    const { opponent } = preferences;
    explanation.textContent = new Map(rules).get(preferences.rule) ?? "";
    rule.hidden = game !== "dice";
    level.hidden = opponent !== "ai";
    color.hidden = name.hidden = opponent === "beside";
    tutor.hidden = opponent === "invited";
    ownDie.hidden = opponent === "invited" || game !== "dice";
  };

  const explanation = element("p", "note");
  const rule = choices(
    "Rule",
    rules.map(([value]) => [value, capital(value)]),
    preferences.rule,
    (value) => change({ rule: /** @type {Rule} */ (value) }),
  );
  rule.append(explanation);
  const opponent = choices("Against", opponents, preferences.opponent, (value) => change({ opponent: value }));
  const strengths = levels.map(([value, rating]) => [
    value,
    capital(value) + (rating && game !== "dice" ? ` ${rating}` : ""),
  ]);
  const level = choices("Level", strengths, preferences.level, (value) => change({ level: value }));
  const colors = [
    ["white", "White"],
    ["", "By lot"],
    ["black", "Black"],
  ];
  const color = choices("You play", colors, preferences.color, (value) => change({ color: value }));
  const clocks = [["", "None"], ...CLOCKS.map(([minutes, more]) => [`${60 * minutes}+${more}`, `${minutes}+${more}`])];
  const clock = choices("Clock", clocks, preferences.clock, (value) => change({ clock: value }));
  const tutor = toggle("Tutor", "Warns before a mistake.", preferences.hasTutor, (hasTutor) => change({ hasTutor }));
  const ownDie = toggle("Real die", "Tap what you rolled.", preferences.hasOwnDie, (hasOwnDie) =>
    change({ hasOwnDie }),
  );
  const name = input("Your name (optional)", { value: preferences.name, maxLength: 40 });
  change({});

  const start = () => {
    prefer({ name: name.value });
    dialog.close();
    started();
    const setup = {
      game,
      rule: preferences.rule,
      opponent: preferences.opponent === "ai" ? `ai:${preferences.level}` : preferences.opponent,
      color: /** @type {Color | ""} */ (preferences.color) || null,
      clock: preferences.clock || null,
      own_dice: preferences.hasOwnDie,
      tutor: preferences.hasTutor,
      name: name.hidden ? "" : name.value,
      date: today(),
    };
    hub.send({ type: "new", setup });
  };
  const play = element("button", "primary", "Play");
  const dialog = sheet(
    NAMES[game],
    form(
      "stack",
      start,
      rule,
      opponent,
      level,
      element("div", "row", tutor, ownDie),
      clock,
      color,
      name,
      element("footer", "", play),
    ),
  );
  play.focus({ preventScroll: true });
}
