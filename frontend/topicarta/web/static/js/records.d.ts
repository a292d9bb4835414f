/** The records of the HTTP API, as far as the page reads them. */

export type Point = [x: number, y: number];
export type Path = number[];

export interface Topic {
  id: number;
  level: number;
  name: string;
  size: number;
  words: string[];
  tags: string[];
  position: number;
}

export interface Term {
  text: string;
  probability: number;
  lift: number;
}

export interface TopicView extends Topic {
  terms: Term[];
  related: TopicWeight[];
}

export interface Cell {
  site: Point;
  power: number;
  polygon: Point[];
}

export interface RegionCell extends Cell {
  path: Path;
  count: number;
  grown: boolean;
}

export interface Overview {
  size: number;
  unplaced: number;
  sources: { name: string; size: number }[];
  topic_counts: number[];
}

export interface TopicMap {
  aspect: number;
  overview: Overview;
  topics: Topic[];
  regions: RegionCell[];
}

export interface Emphasis {
  path: Path;
  weight: number;
}

export interface LayoutRequest {
  aspect: number;
  emphasis?: Emphasis[];
  documents?: number[];
  outline?: Point[];
}

export interface Layout {
  regions: RegionCell[];
  documents: Cell[];
}

export interface TopicWeight {
  id: number;
  weight: number;
}

export interface Heading {
  key: string;
  source: string;
  title: string;
  tags: string[];
  author: string;
  date: string;
  url: string;
  path: Path;
  topics: TopicWeight[];
}

export interface Listing extends Heading {
  snippet: string;
  fragments: { text: string; match: boolean }[];
  match: boolean;
  /** Only on a similar document. */
  shared?: string[];
}

export interface DocumentPage {
  total: number;
  documents: Listing[];
}

export interface SearchResult {
  total: number;
  hits: Listing[];
  regions: RegionCount[];
  suggestion: string;
}

export interface RegionCount {
  path: Path;
  count: number;
}

export interface Tally {
  name: string;
  count: number;
}

export interface Period extends Tally {
  total: number;
}

export interface Breakdown {
  total: number;
  sources: (Tally & { regions: RegionCount[] })[];
  tags: Tally[];
  authors: Tally[];
  timeline: Period[];
}

export interface Passage {
  text: string;
  topic: number;
}

export interface Analysis {
  title: string;
  path: Path;
  topics: TopicWeight[];
  suggested_tags: string[];
  similar: Listing[];
  passages: Passage[];
}

export interface DocumentView extends Heading, Analysis {
  text: string;
}

/** "a": topic A contains topic B. */
export type Choice = "a" | "b" | "unrelated" | "skip";

export interface Question {
  key: string;
  a: string[];
  b: string[];
  choice: Choice | null;
}
