// The messages between the page and the hub, as `src/request.rs` and `src/reply.rs` define them. Only types are here.

/** @import { Stored } from "./game.js" */

/** @typedef {"white" | "black"} Color */
/** @typedef {"pass" | "reroll" | "pawn"} Rule */
/** @typedef {"dice" | "chess" | "chess960"} Kind */
/** @typedef {{ id: string, number: number | null }} Source */

/**
 * @typedef {{ type: "move", text: string } | { type: "roll", faces: number[] } | { type: "tutor", on: boolean }
 *   | { type: "name", color: Color, name: string }
 *   | { type: "hint" | "take-back" | "draw" | "accept" | "decline" | "resign" }} PlayAction
 * @typedef {{ type: "go", place: number } | { type: "step", plies: number } | { type: "roll", face: number | null }
 *   | { type: "move" | "comment", text: string } | { type: "glyph", sign: string }
 *   | { type: "enter-variation" | "leave-variation" | "next-mistake" | "promote" | "make-main-line" | "delete" }
 *   | { type: "revert" | "undo" | "redo" }} EditAction
 * @typedef {{ type: "move", text: string } | { type: "hint" | "solution" | "next" }} TryAction
 */

/**
 * @typedef {object} Setup
 * @property {Kind} game
 * @property {Rule} rule
 * @property {string} opponent `beside`, `invited` or `ai:LEVEL`.
 * @property {Color | null} color
 * @property {string | null} clock Seconds, and seconds for each move: `300+3`.
 * @property {boolean} own_dice
 * @property {boolean} tutor
 * @property {string} name
 * @property {string} date
 */

/**
 * @typedef {{ type: "pace", is_brisk: boolean } | { type: "leave" | "review" | "save" | "export" }
 *   | { type: "find", file: string | null, query: string, skip: number }
 *   | { type: "import", name: string, base64: string }
 *   | { type: "delete" | "open", id: string } | { type: "download", id: string | null }
 *   | { type: "new", setup: Setup } | { type: "play", action: PlayAction } | { type: "rematch", date: string }
 *   | { type: "analyze", source: Source | null, rule: string | null } | { type: "edit", action: EditAction }
 *   | { type: "engine", is_on: boolean }
 *   | { type: "practise", source: Source } | { type: "try", action: TryAction }} Request
 */

/** @typedef {{ uci: string, san: string, squares: [string, string] | null, promotion: string | null }} Choice */
/** @typedef {{ color: Color, faces: number[], effect: "move" | "pawn" | "pass" | "roll-again" }} Roll */
/** @typedef {{ color: Color, faces: number[], out_of: number }} Danger */
/** @typedef {{ fen: string, turn: Color, roll: Roll | null, choices: Choice[], danger: Danger[] }} BoardView */
/** @typedef {{ name: string, clock_ms: number | null, is_running: boolean }} Seat */

/**
 * @typedef {object} Told An event with its wording.
 * @property {{ type: string, choice?: Choice, from?: string, candidates?: { choice: Choice }[] }} event
 * @property {string} text
 */

/**
 * @typedef {object} PlayView
 * @property {"roll" | "human" | "ai" | "pass" | "over"} phase
 * @property {[Seat, Seat]} seats
 * @property {string[]} details
 * @property {BoardView} board
 * @property {{ type: "draw" | "take-back", by: Color } | null} offer
 * @property {string | null} claim
 * @property {boolean} tutor
 * @property {string | null} ending
 */

/**
 * @typedef {object} Remote
 * @property {[string, string] | null} keys The guest's and the watchers'.
 * @property {boolean} has_joined
 * @property {[boolean, boolean]} is_present
 * @property {number} watchers
 * @property {Color | null} rematch
 */

/**
 * @typedef {object} PlayScreen
 * @property {"play"} type
 * @property {string} id
 * @property {PlayView} view
 * @property {Stored} record
 * @property {Told[]} events
 * @property {string} network
 * @property {[string[], string[]]} captured
 * @property {string | null} rolled
 * @property {string | null} offer
 * @property {boolean} is_thinking
 * @property {Color[]} sides
 * @property {Remote | null} remote
 */

/**
 * @typedef {object} AnalysisView
 * @property {[string, string]} names
 * @property {string[]} details
 * @property {BoardView} board
 * @property {number} place
 * @property {string} own_comment
 * @property {boolean} is_changed
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 */

/**
 * @typedef {object} AnalysisScreen
 * @property {"analysis"} type
 * @property {Source | null} source
 * @property {number | null} games
 * @property {Color | null} side
 * @property {AnalysisView} view
 * @property {Stored} record
 * @property {boolean} has_dice
 * @property {string[]} news
 * @property {string | null} fault
 * @property {string | null} charts
 * @property {boolean} is_engine_on
 * @property {boolean} is_reviewing
 */

/**
 * @typedef {object} PracticeScreen
 * @property {"practice"} type
 * @property {{ phase: "thinking" | "solving" | "done" | "over", task: { color: Color, source: string } | null,
 *   board: BoardView | null }} view
 * @property {Stored | null} record
 * @property {Told[]} events
 * @property {string | null} title
 * @property {string | null} task
 * @property {string} score
 */

/**
 * @typedef {object} Welcome
 * @property {"welcome"} type
 * @property {boolean} is_owner
 * @property {string | null} address
 * @property {[Rule, string][]} rules
 * @property {[string, number | null][]} levels
 * @property {number} file_bytes
 */

/**
 * @typedef {{ face: number | null, uci: string, value: string, text: string }} EngineLine
 * @typedef {{ type: "lines", depth: number, score: number, lines: EngineLine[] }} Lines
 * @typedef {{ id: string, name: string, games: number, is_given: boolean }} FileRow
 * @typedef {{ source: Source, title: string, details: string, result: string, was_played: boolean }} Row
 * @typedef {{ type: "found", files: FileRow[], query: string, skip: number, count: number, rows: Row[] }} Found
 * @typedef {Welcome | Found | PlayScreen | AnalysisScreen | PracticeScreen | Lines
 *   | { type: "imported", id: string, games: number } | { type: "deleted" } | { type: "download", pgn: string }
 *   | { type: "progress", share: number } | { type: "refused", text: string } | { type: "closed", text: string }} Reply
 */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {() => void} ask Asks the hub for what it shows: when it opens, and whenever the link comes back.
 * @property {(reply: Reply) => void} take
 * @property {Record<string, () => void>} [keys]
 * @property {() => void} [close]
 */

/**
 * @typedef {(take: (reply: Reply) => void, warn: (trouble: string) => void) => (request: Request) => void} Connect
 *   Makes the link to a hub, and gives the function that sends on it.
 */

export {};
