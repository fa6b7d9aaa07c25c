// The messages between the page and the hub. Do not edit: `tests/web/types` makes this file.

import type { Stored } from "./game.js";

export type Allowed = {
  abort: boolean;
  draw: boolean;
  undo: boolean;
  take_back: boolean;
  take_back_roll: boolean;
};

export type AnalysisAction =
  | { type: "go"; place: number }
  | { type: "step"; plies: number }
  | { type: "enter-variation" }
  | { type: "leave-variation" }
  | { type: "next-mistake" }
  | { type: "previous-mistake" }
  | { type: "roll"; face?: number | null }
  | { type: "move"; text: string }
  | { type: "line"; place: number; rolls?: number[]; moves: string[]; plies: number }
  | { type: "promote" }
  | { type: "make-main-line" }
  | { type: "delete" }
  | { type: "comment"; text: string }
  | { type: "glyph"; sign: string }
  | { type: "draw"; shapes: string[] }
  | { type: "tags"; tags: [string, string][] }
  | { type: "revert" }
  | { type: "undo" }
  | { type: "redo" };

export type AnalysisScreen = {
  source: Source | null;
  line: string;
  game: Kind;
  rule: Rule | null;
  side: Color | null;
  view: AnalysisView;
  record: Stored;
  tags: [string, string][];
  opening: string | null;
  news: string[];
  fault: string | null;
  is_kept: boolean;
  chapters: Chapters | null;
  is_engine_on: boolean;
  lines: Lines | null;
  progress: number | null;
  is_review_quick: boolean;
};

export type AnalysisView = {
  names: [string, string];
  details: string[];
  board: BoardView;
  introduction: string;
  place: number;
  own_comment: string;
  ending: string | null;
  is_changed: boolean;
  can_undo: boolean;
  can_redo: boolean;
};

export type BoardView = {
  fen: string;
  turn: Color;
  check: string | null;
  last_move: [string, string] | null;
  roll: Rolls | null;
  choices: Choice[];
  danger: Danger[];
};

export type Candidate = {
  choice: Choice;
  rest: Choice[];
  score: number;
};

export type Chapters = {
  collection: Collection;
  index: number;
  first: number;
  rows: Row[];
};

export type Choice = {
  uci: string;
  san: string;
  squares: [string, string] | null;
  promotion: Role | null;
  captured: Role | null;
  rook: string | null;
};

export type CoachAction =
  | { type: "overview" }
  | { type: "keep-repertoire"; name: string; color?: Color | null; collection?: string | null }
  | { type: "add-line"; color: Color }
  | { type: "export-repertoire"; name: string }
  | { type: "forget-repertoire"; name: string }
  | { type: "export-progress" }
  | { type: "import-progress" };

export type Collection = {
  id: string;
  name: string;
  games: number;
  is_file: boolean;
};

export type Color =
  | "white"
  | "black";

export type Count = {
  due: number;
  total: number;
  repertoire: number;
  mistakes: number;
  puzzles: number;
  next_in_days: number | null;
};

export type Danger = {
  color: Color;
  faces: number[];
  chance: number;
  odds: string | null;
};

export type Ending = {
  result: string;
  winner: Color | null;
  reason: Reason | null;
  is_abandoned: boolean;
};

export type EngineLine = {
  dice: number[];
  uci: string;
  moves: string[];
  score: number;
  value: string;
  text: string;
};

export type Errand = {
  url: string;
  accept: string;
};

export type Example = {
  game: number;
  ply: number;
};

export type Exit = {
  side: Color;
  fen: string;
  line: string;
  played: string;
  expected: string[];
  count: number;
  examples: Example[];
};

export type Exploration = {
  moves: ExploredMove[];
  rolls?: ExploredRoll[] | null;
  fen: string;
  eco: string | null;
  opening: string | null;
} & Results;

export type Explored = {
  scope: Scope;
  exploration: Exploration;
  collections: Collection[];
};

export type ExploredMove = {
  san: string;
  uci: string;
} & Results;

export type ExploredRoll = {
  roll: number | null;
  games: number;
  moves: ExploredMove[];
};

export type FetchAction =
  | { type: "start"; account: string }
  | { type: "poll" }
  | { type: "head"; status: number }
  | { type: "body"; base64: string }
  | { type: "end"; is_whole: boolean }
  | { type: "stop" };

export type Fetching = {
  collection: string;
  kept: number;
  added: number;
  passed_over: number;
  wait_ms: number;
  request: Errand | null;
  is_done: boolean;
  trouble: string | null;
};

export type Findings = {
  games: number;
  mine: Exit[];
  opponents: Exit[];
  unanswered: Exit[];
};

export type Fortune =
  | "won"
  | "lost"
  | "drawn";

export type Found = {
  collections: Collection[];
  collection: string | null;
  query: string;
  skip: number;
  count: number;
  rows: Row[];
};

export type Imported = {
  collection: string;
  added: number;
  updated: number;
  skipped: number;
  faulty: number;
  only: Source | null;
};

export type InsightsScreen = {
  digest: import("./digest.js").Findings;
  sources: Source[];
  departures: Findings;
  waiting: number;
  is_reviewing: boolean;
};

export type Kind =
  | "dice"
  | "chess"
  | "chess960";

export type KnownRule = {
  rule: Rule;
  dice: number;
  words: string;
};

export type Lines = {
  depth: number;
  score: number;
  lines: EngineLine[];
  tables: TableVerdict | null;
  is_final: boolean;
};

export type Offer =
  | { type: "draw"; by: Color }
  | { type: "take-back"; by: Color };

export type Opponent =
  | "beside"
  | "invited"
  | string;

export type OpponentReport = {
  collection: string | null;
  player: string;
  white: Preparation;
  black: Preparation;
};

export type Outcome = {
  winner: Color | null;
  reason: Reason;
};

export type Overview = {
  count: Count;
  ratings: [number, number];
  repertoires: Summary[];
  collections: Collection[];
};

export type PlayAction =
  | { type: "move"; text: string }
  | { type: "roll"; faces: number[] }
  | { type: "pass" }
  | { type: "tick" }
  | { type: "hint" }
  | { type: "undo" }
  | { type: "take-back" }
  | { type: "take-back-roll" }
  | { type: "draw"; side?: Color | null }
  | { type: "claim"; text?: string | null }
  | { type: "claim-absence"; draw?: boolean }
  | { type: "accept" }
  | { type: "decline" }
  | { type: "withdraw" }
  | { type: "abort" }
  | { type: "resign"; side?: Color | null }
  | { type: "name"; color: Color; name: string }
  | { type: "tutor"; on: boolean };

export type PlayEvent =
  | ({ type: "rolled" } & Rolls)
  | { type: "moved"; color: Color; number: string; choice: Choice; is_check: boolean }
  | ({ type: "stopped" } & Verdict)
  | { type: "hint"; candidates: Candidate[] }
  | { type: "offered"; offer: Offer }
  | { type: "answered"; offer: Offer; accepted: boolean }
  | { type: "withdrawn"; offer: Offer }
  | { type: "move-taken-back"; text: string }
  | { type: "roll-taken-back" }
  | { type: "end-taken-back" }
  | { type: "named"; color: Color; name: string }
  | { type: "tutor"; on: boolean }
  | { type: "aborted" }
  | { type: "ended"; outcome: Outcome; text: string };

export type PlayPhase =
  | "roll"
  | "human"
  | "ai"
  | "pass"
  | "over";

export type PlayScreen = {
  id: string;
  game: Kind;
  rule: Rule | null;
  view: PlayView;
  record: Stored;
  events: Told<PlayEvent>[];
  network: string;
  rolled: string | null;
  offer: string | null;
  is_thinking: boolean;
  sides: Color[];
  verdict: Fortune | null;
  opening: string | null;
  series: Series | null;
  remote: Remote | null;
};

export type PlayView = {
  phase: PlayPhase;
  seats: [Seat, Seat];
  details: string[];
  board: BoardView;
  offer: Offer | null;
  claim: Reason | null;
  claiming_moves: Choice[];
  premoves: Premove[];
  may: Allowed;
  tutor: boolean;
  judged: Choice | null;
  outcome: Ending | null;
  ending: string | null;
};

export type PracticeAction =
  | { type: "move"; text: string }
  | { type: "undo" }
  | { type: "hint" }
  | { type: "solution" }
  | { type: "next" }
  | { type: "stop" };

export type PracticeEvent =
  | ({ type: "set" } & Task)
  | ({ type: "rolled" } & Rolls)
  | { type: "played"; choice: Choice }
  | { type: "undone" }
  | { type: "right"; choice: Choice; rest: Choice[]; expected: string | null; is_weaker: boolean }
  | { type: "alternative"; choice: Choice; rest: Choice[] }
  | { type: "comment"; text: string }
  | { type: "wrong"; choice: Choice; rest: Choice[]; why: string | null }
  | { type: "replied"; color: Color; choice: Choice; rest: Choice[] }
  | { type: "piece-hint"; role: Role; from: string }
  | { type: "move-hint"; choice: Choice }
  | { type: "solved"; comes_back: boolean; comment: string | null }
  | { type: "shown"; line: string }
  | ({ type: "finished" } & PracticeScore);

export type PracticeKind =
  | "puzzle"
  | "mistake"
  | "repertoire";

export type PracticePhase =
  | "thinking"
  | "solving"
  | "done"
  | "over";

export type PracticeScore = {
  tried: number;
  solved: number;
  solved_later: number;
};

export type PracticeScreen = {
  view: PracticeView;
  record: Stored | null;
  rule: Rule | null;
  events: Told<PracticeEvent>[];
  title: string | null;
  task: string | null;
  score: string;
};

export type PracticeView = {
  phase: PracticePhase;
  task: Task | null;
  board: BoardView | null;
  may_undo: boolean;
  score: PracticeScore;
  left: number;
};

export type Premove = {
  from: string;
  to: string[];
};

export type Preparation = {
  total: { games: number; wins: number; draws: number; losses: number; score: number | null };
  lines: UsualLine[];
  weakest: UsualLine[];
};

export type Presence =
  | "awaited"
  | "here"
  | "away";

export type Reason =
  | "checkmate"
  | "stalemate"
  | "insufficient-material"
  | "seventy-five-moves"
  | "fivefold-repetition"
  | "fifty-moves"
  | "threefold-repetition"
  | "king-captured"
  | "no-moves"
  | "bare-kings"
  | "resignation"
  | "agreement"
  | "timeout"
  | "forfeit"
  | "adjudication"
  | "dead-position";

export type Remote = {
  keys: [string, string] | null;
  has_joined: boolean;
  watchers: number;
  rematch: Color | null;
};

export type Reply =
  | ({ type: "welcome" } & Welcome)
  | { type: "pong"; n: number }
  | { type: "refused"; text: string }
  | { type: "gone"; text: string }
  | { type: "closed"; text: string }
  | { type: "storage"; trouble: string | null }
  | { type: "call"; id: string; is_started: boolean }
  | ({ type: "found" } & Found)
  | { type: "uploaded"; bytes: number }
  | ({ type: "imported" } & Imported)
  | { type: "changed" }
  | { type: "download"; pgn: string; is_last: boolean }
  | ({ type: "play" } & PlayScreen)
  | ({ type: "analysis" } & AnalysisScreen)
  | { type: "lines"; lines: Lines }
  | { type: "progress"; share: number }
  | { type: "exported"; pgn: string }
  | ({ type: "explored" } & Explored)
  | ({ type: "report" } & OpponentReport)
  | ({ type: "practice" } & PracticeScreen)
  | ({ type: "overview" } & Overview)
  | { type: "trained"; positions: number }
  | { type: "progress-file"; json: string }
  | ({ type: "insights" } & InsightsScreen)
  | { type: "surveyed"; waiting: number }
  | ({ type: "fetching" } & Fetching)
  | { type: "study"; pgn: string | null; request: Errand | null };

export type Request =
  | { type: "ping"; n: number }
  | { type: "pace"; is_brisk: boolean; utc_offset?: number | null }
  | { type: "leave" }
  | { type: "find"; collection?: string | null; query: string; skip: number }
  | { type: "upload"; base64: string; is_first: boolean }
  | { type: "import"; name: string }
  | { type: "download"; game?: string | null; collection?: string | null }
  | { type: "download-more" }
  | { type: "delete"; game: string }
  | { type: "move-game"; game: string; name: string; from?: string | null }
  | { type: "delete-collection"; collection: string }
  | { type: "rename-collection"; collection: string; name: string }
  | { type: "new"; setup: Setup }
  | { type: "open"; id: string }
  | { type: "play"; action: PlayAction }
  | { type: "rematch"; date?: string | null }
  | { type: "no-rematch" }
  | { type: "analyze"; source?: Source | null; rule?: Rule | null; fen?: string | null; line?: string | null; token?: string | null }
  | { type: "edit"; action: AnalysisAction }
  | { type: "comment"; source?: Source | null; line: string; text: string }
  | { type: "engine"; is_on: boolean }
  | { type: "review" }
  | { type: "export" }
  | { type: "explore"; scope: Scope }
  | { type: "report"; collection?: string | null; player: string }
  | { type: "practise"; syllabus: Syllabus; is_fresh?: boolean }
  | { type: "try"; action: PracticeAction }
  | { type: "coach"; action: CoachAction }
  | { type: "insights"; collection: string; player?: string | null }
  | { type: "survey"; is_on: boolean }
  | { type: "train-mistakes" }
  | { type: "fetch"; action: FetchAction }
  | { type: "fetch-study"; address: string };

export type Results = {
  games: number;
  white: number;
  draws: number;
  black: number;
  rating: number | null;
};

export type Role =
  | "pawn"
  | "knight"
  | "bishop"
  | "rook"
  | "queen"
  | "king";

export type RollEffect =
  | "move"
  | "pawn"
  | "pass"
  | "roll-again"
  | "any"
  | "more";

export type Rolls = {
  color: Color;
  faces: number[];
  effect: RollEffect;
  count: number;
  spent: boolean[];
};

export type Row = {
  source: Source;
  names: [string, string];
  ratings: [number | null, number | null];
  title: string | null;
  event: string | null;
  date: string | null;
  result: string;
  side: Color | null;
  verdict: Fortune | null;
  ending: string | null;
  game: Kind;
  rule: Rule | null;
  opening: string | null;
  was_played: boolean;
};

export type Rule =
  | "pass"
  | "reroll"
  | "pawn"
  | "two"
  | "three";

export type Scope = {
  collection: string | null;
  player: string | null;
  color: Color | null;
};

export type Seat = {
  player: string;
  name: string;
  clock_ms: number | null;
  is_running: boolean;
  captured: Role[];
  lead: number;
  presence: Presence;
  claim_in_ms: number | null;
};

export type Series = {
  games: number;
  points: [number, number];
  latest: string;
};

export type Setup = {
  game: Kind;
  rule?: Rule | null;
  opponent: Opponent;
  color?: Color | null;
  clock?: string | null;
  own_dice?: boolean;
  tutor?: boolean;
  name?: string | null;
  opponent_name?: string | null;
  fen?: string | null;
  date?: string | null;
};

export type Source = {
  id: string;
  number: number | null;
};

export type Summary = {
  name: string;
  sides: Color[];
  positions: number;
  color: Color | null;
  file: string | null;
};

export type Syllabus =
  | { type: "game"; source: Source }
  | { type: "games"; collection: string | null; query: string }
  | { type: "due" }
  | { type: "puzzles"; is_dice: boolean }
  | { type: "repertoire"; name: string };

export type TableVerdict = {
  wdl: number;
  dtz: number;
  text: string;
};

export type Task = {
  number: number;
  total: number | null;
  is_retry: boolean;
  kind: PracticeKind;
  source: string;
  chapter: string | null;
  color: Color;
  goal: string | null;
  played: string | null;
  is_whole_turn: boolean;
  introduction: string | null;
};

export type Told<E> = {
  event: E;
  text: string;
};

export type UsualLine = {
  depth: number;
  moves: string;
  whole: string;
  uci: string[];
  opening: string | null;
  score: { games: number; wins: number; draws: number; losses: number; score: number | null };
};

export type Verdict = {
  choice: Choice;
  turn: string;
  is_blunder: boolean;
  best: number;
  score: number;
  why: string | null;
};

export type Welcome = {
  is_owner: boolean;
  key: string | null;
  address: string | null;
  rules: KnownRule[];
  levels: [string, number | null][];
  ratings: [number, number];
  played: string;
  piece_bytes: number;
};
