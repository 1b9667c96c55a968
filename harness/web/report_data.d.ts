// What harness/report/html.cpp writes into report.html: report.json, with a few added fields. Only what the page uses
// is listed.

export type Status = "pass" | "fail" | "new" | "error" | "changed";
export type Rule = "exact" | "inputs" | "limits";
export type Timing = "none" | "pass" | "fail" | "inconclusive";

export interface Pass {
    budget: string;
    cache: "cold" | "warm";
    capture?: string;
    framesToSettle: number;
    settleMs: number;
    p50Ms: number;
    p95Ms: number;
    maxHitchMs: number;
    gpuP50Ms?: number;
    gpuP95Ms?: number;
    gpuPasses: { name: string; ms: number }[];
    /** Its sections are sorted, the longest first. */
    worstFrame: { index: number; sections: { name: string; ms: number }[] };
    /** The most draws, and the most triangles, of any one frame. */
    draws: number;
    triangles: number;
    /** One for each frame. */
    ms: number[];
    uploadKiB: number[];
}

export interface Cause {
    layer: string;
    asset?: string;
    share: number;
    sentence: string;
    bounds: number[];
    outline: number[][];
}

export interface Pop {
    window: number;
    frame: number;
    limit?: number;
    causes: Cause[];
    capture?: string;
    expected?: string;
    heatMap?: string;
    worstWindow?: number[];
    byFrame: number[];
}

/** Small copies of every `step`-th frame, row by row in one picture. */
export interface Filmstrip {
    image: string;
    frameSize: [number, number];
    columns: number;
    count: number;
    step: number;
}

export interface Checkpoint {
    name: string;
    description?: string;
    tags: string[];
    status: Status;
    timing: Timing;
    awaitsApproval: boolean;
    /** The picture differs by more than another device's noise, whether or not it passes. */
    changed: boolean;
    headline: string;
    view?: { map: string; position: number[]; pose: { yaw: number; pitch: number; fov: number }; gameTime: number };
    tiles: [number, number][];
    capture?: string;
    golden?: string;
    heatMap?: string;
    tolerance: { mean: number; window: number };
    region?: number[];
    /** Relative to the golden folder. */
    comparedGolden?: string;
    goldenMessage?: string;
    diff?: { identical: boolean; mean: number; window: number; pass: boolean; rule: Rule };
    worstWindow?: number[];
    causes: Cause[];
    reference?: { score?: number; maxScore?: number; image?: string };
    missingAssets: string[];
    /** A line for each file that was damaged, repaired or shadowed. */
    flaws: string[];
    messages: string[];
    warnings: string[];
    notices: string[];
    comparisons: { budget: string; cache: string; measure: string; before: number; after: number; verdict: Timing }[];
    passes: Pass[];
    pop?: Pop;
    filmstrip?: Filmstrip;
    keyframes: Checkpoint[];
    /** Set in a keyframe. */
    frame?: number;
}

export interface Change {
    map: string | null;
    change: string;
    asset: string;
    position: number[] | null;
    sentence: string;
    views: string[];
    why?: string;
    seenBy: string[];
    teleport?: string;
}

/** A picture of some tiles of a map: its north-west tile, and how many tiles it spans. */
export interface Overview {
    map: string;
    image: string;
    first: [number, number];
    size: [number, number];
}

/** changes.json, with the overviews. */
export interface Review {
    summary: string;
    changes: Change[];
    problems: { kind: string; file: string; message: string; usedBy: { file: string }[] }[];
    withSuite?: boolean;
    overviews: Overview[];
}

export interface Report {
    /** Only on the page of `skyproof changes`. */
    review?: Review;
    suite: string;
    status: "pass" | "fail" | "incomplete";
    device: { renderer?: string };
    goldenFolder: string;
    /** What follows the run folder in an approve command, ready for a shell. */
    approveFlags: string;
    pacing: string;
    seconds: number;
    shard?: { index: number; count: number };
    references: { compared: number; absent: number };
    orphans: { file: string }[];
    /** Errors, failures, new ones, and then the rest. */
    checkpoints: Checkpoint[];
}
