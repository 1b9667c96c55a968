// Of 30 runs, the last four have another driver. In view1, the picture changes at run 8, and the p95Ms of the pass
// "loose warm" steps from 10 to 12 at run 12. Each run's capture is 64 pixels wide, plus the run's number.

user.visits(async () => {
    user.expects("the worst comes first", user.reads(".row b"), ["All checkpoints", "view1", "view0"]);
    user.expects("the step is listed", user.reads(".findings td").slice(0, 5),
        ["view1", "loose warm p95Ms", "+20%", "10 → 12", "run 12 · c12"]);
    user.expects("ready to bisect", user.reads(".copyable code"), ["git bisect start c12 c11"]);

    user.clicks(".findings button");
    user.expects("it opens at its pass", location.hash, "#view1?group=1&pass=loose+warm");
    user.expects("and on its chart alone", user.reads(".trend:has(.step) figcaption"), ["p95Ms+20%"]);
    user.focuses(".trend:has(.step) svg");
    user.presses(...Array(14).fill("ArrowLeft"));
    user.expects("the arrows read each run", user.reads(".trend:has(.step) .readout"), ["run 11 · c11: 10"]);
    user.expects("the pictures are of runs 7 and 8", await user.waitsForPictures(), [71, 72]);
    user.expects("labels and devices stay text", user.sees("img[src=x]").length, 0);

    user.clicks(".choices button", 1);
    user.expects("the other driver has its own charts", user.reads(".trend text").slice(3, 5), ["run 26", "run 29"]);
    user.expects("with no step", user.sees(".step").length, 0);
    user.presses("j");
    user.expects("the keys go down the list", user.reads(".heading > *"), ["view0", "no change"]);

    location.hash = "#view1?pass=tight+cold";
    await user.waits(10);
    user.expects("a link chooses the pass", user.reads(".choices [aria-pressed=true]")[1], "tight cold");
});
