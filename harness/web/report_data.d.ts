// What harness/report/html.cpp writes into report.html. A path is empty where there is no such file.

export type Status = "pass" | "fail" | "new" | "error";
export type Rule = "exact" | "inputs" | "limits";
export type Timing = "none" | "pass" | "fail" | "inconclusive";

export interface Pass {
    budget: string;
    cache: "cold" | "warm";
    capture: string;
    framesToSettle: number;
    settleMs: number;
    p50Ms: number;
    p95Ms: number;
    maxHitchMs: number;
    /** Its sections are names and milliseconds, the longest first. */
    worstFrame: { index: number; sections: [string, number][] };
    /** Of the frames that have the most. */
    draws: number;
    triangles: number;
    /** One for each frame. */
    ms: number[];
    uploadKiB: number[];
}

export interface Cause {
    layer: string;
    asset: string;
    share: number;
    sentence: string;
    bounds: number[];
    outline: number[][];
}

export interface Checkpoint {
    name: string;
    description: string;
    tags: string[];
    status: Status;
    timing: Timing;
    awaitsApproval: boolean;
    /** The picture differs by more than another device's noise, whether or not it passes. */
    changed: boolean;
    headline: string;
    view: { map: string; position: number[]; yaw: number; pitch: number; fov: number; gameTime: number } | null;
    tiles: [number, number][];
    capture: string;
    golden: string;
    heatMap: string;
    tolerance: { mean: number; window: number };
    region: number[] | null;
    /** From the golden folder. */
    comparedGolden: string;
    goldenMessage: string;
    diff: { identical: boolean; mean: number; window: number; pass: boolean; rule: Rule } | null;
    worstWindow: number[] | null;
    causes: Cause[];
    reference: { score: number | null; maxScore: number | null; image: string } | null;
    missingAssets: string[];
    /** A line for each file that was damaged, repaired or shadowed. */
    flaws: string[];
    messages: string[];
    warnings: string[];
    comparisons: { pass: string; measure: string; before: number; after: number; verdict: Timing }[];
    passes: Pass[];
}

export interface Report {
    suite: string;
    status: "pass" | "fail" | "incomplete";
    device: string;
    goldenFolder: string;
    /** What follows the run folder in an approve command, ready for a shell. */
    approveFlags: string;
    pacing: string;
    seconds: number;
    shard: [number, number] | null;
    references: { compared: number; absent: number };
    orphans: string[];
    /** Errors, failures, new ones, and then the rest. */
    checkpoints: Checkpoint[];
}
