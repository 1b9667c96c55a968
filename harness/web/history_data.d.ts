// What harness/history/folder.cpp writes into history.html: history.json, with each figure's values and the names of
// the copied pictures. Every run is an index into `runs`, and every group an index into `groups`.

/** A figure of one pass, or of the checkpoint itself if it has no budget. */
export interface FigureName {
    figure: string;
    budget?: string;
    cache?: "cold" | "warm";
}

export interface Series extends FigureName {
    runs: number[];
    values: number[];
    /** The values without their noise. A figure that repeats exactly has none. */
    levels?: number[];
}

export interface Group {
    checkpoint: string;
    device: number;
    pacing: string;
    firstRun: number;
    lastRun: number;
    series: Series[];
}

export interface Drift extends FigureName {
    checkpoint: string;
    group: number;
    ratio: number;
}

export interface Step extends Drift {
    before: number;
    after: number;
    run: number;
    goodRun: number;
    badRun: number;
    note?: string;
}

export interface PictureChange {
    checkpoint: string;
    group: number;
    run: number;
    previousRun: number;
    note?: string;
    before?: string;
    after?: string;
}

export interface History {
    steps: Step[];
    drifts: Drift[];
    pictures: PictureChange[];
    groups: Group[];
    devices: { name: string }[];
    runs: { path: string; date?: string; labels: Record<string, string> }[];
    warnings: string[];
}
