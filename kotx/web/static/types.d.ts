// The messages of the socket. What they carry is typed from kotx's JSON Schema.

import type { Catalogue, Hint, Option, StoredMatch, Update, ViewNewYork, ViewTokyo } from "schema";

export type CityView = ViewTokyo | ViewNewYork;
export type Link = { seat: number | null; link: string };
export type Stored = StoredMatch & { links: Link[] };

export type Welcome = {
  type: "welcome";
  seat: number | null;
  catalogue: Catalogue;
  played_by: string[];
  notices: string[];
};
export type Review = { type: "review"; step: number; steps: number; update: Update };
export type Message =
  | Welcome
  | Review
  | { type: "update"; update: Update; stuck: boolean }
  | { type: "hint"; revision: number; hint: Hint }
  | { type: "refused"; text: string; stale: boolean };

export type Request =
  | { type: "move"; revision: number; action: string }
  | { type: "undo"; revision: number }
  | { type: "answer-undo"; revision: number; agree: boolean }
  | { type: "review"; step: number }
  | { type: "hint" | "resign" | "skip" };

/** All that the parts of the page draw from. */
export type Table = Omit<Welcome, "type"> & {
  update: Update;
  /** The update that was drawn before this one. */
  before: Update | null;
  /** What this seat may do now. */
  options: Option[];
  hint: Hint | null;
  review: Review | null;
  choose(option: Option): void;
  send(request: Request): void;
  redraw(): void;
};
