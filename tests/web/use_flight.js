// The report is of one flight of 40 frames. It arrives unchanged, but its second keyframe fails, and frame 25 pops.

user.visits(async () => {
    const crop = () => user.sees(".screen svg")[0].getAttribute("viewBox");
    await user.waitsForPictures();
    user.expects("it opens on the keyframe that fails", user.reads(".keyframes [aria-pressed=true] > span"),
        ["Frame 20fail"]);
    user.expects("with that keyframe's causes", user.reads(".causes span")[0], "Oak.m2 #4411 moved 3.2 yards");

    user.enters(".filmstrip input", "24");
    user.expects("the slider picks the thirteenth still, of every second frame", crop(), "32 9 16 9");
    user.expects("and moves the charts", user.reads(".chart figcaption small").map((text) => text.split(" ·")[0]),
        ["frame 24", "frame 24"]);

    user.focuses(".chart svg");
    user.presses("ArrowRight", "ArrowRight");
    user.expects("a chart moves the filmstrip", [crop(), user.reads(".filmstrip small")],
        ["48 0 16 9", ["frame 6 · pop 0.1"]]);

    user.clicks(".keyframes button", 3);
    user.expects("the pop has its own cause", user.reads(".causes span"), ["Fir.m2 appeared"]);
    user.expects("and its frame", user.reads(".filmstrip small"), ["frame 25 · pop 0.8"]);
    user.expects("and its pictures", (await user.waitsForPictures()).slice(0, 2), [64, 64]);
    user.expects("the GPU's passes are listed", user.reads("th").includes("terrain"), true);
});
