// The report is that of madeUpReport(500).

user.visits(async () => {
    const chosen = () => location.hash.slice(1);
    const listed = () => document.querySelectorAll(".row").length;
    const captions = () => user.reads(".stage figcaption");

    const statuses = [...document.querySelectorAll(".row .badge")].map((badge) => badge.textContent);
    user.expects("failures come first", [...new Set(statuses)], ["error", "fail", "new", "pass"]);
    user.expects("text stays text", user.reads(".notice")[0].includes("<img src=x onerror=alert(1)>"), true);
    user.expects("an error offers no approval", user.sees("main .copyable").length, 0);
    user.presses("j", "j", "k");
    user.expects("keys step through the list", chosen(), "view7");

    user.clicks(".filters .fail");
    user.expects("a status filters", [listed(), chosen()], [125, "view1"]);
    user.expects("the pictures load", await user.waitsForPictures(), [64, 64]);
    user.expects("only the chosen checkpoint is built", document.querySelectorAll("*").length < 2500, true);
    user.expects("causes are listed", user.reads(".causes li")[0], "93%Oak.m2 #4411 moved 3.2 yardsdoodads");
    user.expects("and outlined", user.sees(".outlines path")[0].getAttribute("d"), "M10 20 18 20 18 24 10 24Z");
    user.expects("each budget has a chart", user.reads(".chart b"), ["tight", "loose"]);
    user.expects("cold and warm", user.sees(".chart polyline").map((line) => line.classList[0]),
        ["cold", "warm", "cold", "warm"]);
    user.expects("the approve command quotes its folder",
        /^skyproof approve '\/.*\/my run' view1$/.test(user.reads("main .copyable code")[0]), true);
    user.presses("c");
    user.expects("and can be copied", getSelection()?.toString(), user.reads("main .copyable code")[0]);

    user.expects("the zoom starts on the worst window", user.reads(".toolbar small"), ["14, 22 at 8×"]);
    user.presses("+", "d");
    user.expects("and follows keys", user.reads(".toolbar small"), ["16, 22 at 16×"]);
    user.presses("z", "o");
    user.expects("zoom and outlines can be hidden", user.sees(".loupes, .outlines").length, 0);

    user.presses("ArrowRight");
    const { clipPath } = getComputedStyle(user.sees(".stage figure")[1]);
    user.expects("the slider moves", clipPath, "inset(0px 0px 0px 55%)");
    user.presses("f");
    await user.waits(500);
    user.expects("flicker alternates", captions(), ["Golden"]);
    await user.waits(450);
    user.expects("and back", captions(), ["Golden", "Capture"]);
    user.presses("6", "j");
    user.expects("a mode outlasts the checkpoint", [captions(), await user.waitsForPictures()], [["Heat map"], [64]]);

    user.expects("the map has each tile seen", user.sees(".tile-map rect").length, 5);
    user.clicks(".tile-map rect");
    user.expects("a tile filters too", listed(), 25);
    user.expects("approval follows the filters", user.reads(".approval code")[0].match(/view\d+/g)?.length, 25);
    user.clicks(".filters [aria-pressed=true]");
    user.clicks(".filters [aria-pressed=true]");
    user.expects("filters come off", listed(), 500);
    user.enters("[aria-label=tag]", "even");
    user.expects("a tag filters", listed(), 250);
    user.enters("[aria-label=cause]", "doodads");
    user.expects("an empty list says so", user.reads(".empty").length, 1);
    user.enters("[aria-label=tag]", "");
    user.presses("/");
    user.enters("input", "OAK view49");
    user.presses("j");
    user.expects("search takes the keys, and finds causes", [listed(), chosen()], [3, "view49"]);

    location.hash = "view497";
    await user.waits(10);
    user.expects("an address names a checkpoint", user.reads("h2"), ["view497failodd"]);
    user.presses("Escape", "?");
    user.expects("help opens", user.sees("dialog").length, 1);
});
