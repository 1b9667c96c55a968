// The report is that of madeUpReport(500).

user.visits(async () => {
    const chosen = () => location.hash.slice(1).split("?")[0];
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
    user.expects("the approve command quotes its folders",
        /^skyproof approve '\/.*\/my run' --golden '\/my goldens' view1$/
            .test(user.reads("main .copyable code")[0]), true);
    user.presses("c");
    user.expects("and can be copied", getSelection()?.toString(), user.reads("main .copyable code")[0]);
    while (user.sees(".announcement").length === 0) await user.waits(10);
    user.expects("which is said", user.reads(".announcement")[0].endsWith(" view1"), true);
    user.expects("the rule and the golden are named", user.reads(".judgement"), [
        "Judged by FLIP's limits alone. Only the region 0, 0, 60, 30 counts. " +
            "The golden is /my goldens/nvidia/view1.png.",
    ]);
    user.expects("the region is drawn", user.sees(".region path")[0].getAttribute("d"), "M0 0 60 0 60 30 0 30Z");

    user.expects("draws are the busiest frame's", user.reads("main td").slice(7, 8), ["9"]);
    user.expects("the worst frame is told in full", user.reads(".worst")[0], "Worst cold frame, 4: finish 11, cull 3");
    user.expects("and marked", user.sees(".chart circle").length, 4);
    user.focuses(".chart svg");
    user.presses("ArrowRight");
    user.expects("keys move along a chart", user.reads(".chart figcaption small")[0].startsWith("frame 5 "), true);
    user.presses("ArrowDown");
    user.expects("and leave scrolling to the browser", chosen(), "view1");
    user.focuses(".list");
    user.presses("PageUp", "PageUp", "PageDown");
    user.expects("the details scroll from the list too", user.sees("main")[0].scrollTop > 0, true);

    user.presses("x", "j", "j", "x");
    user.clicks(".entry input", 1);
    user.expects("ticked rows make one command", user.reads(".approval code")[0].match(/view\d+/g),
        ["view1", "view5", "view9"]);
    user.clicks(".approval small button");
    user.presses("k", "k");
    await user.waitsForPictures();

    user.expects("the zoom starts on the worst window", user.reads(".toolbar small"), ["14, 22 at 8×"]);
    user.presses("+", "d");
    user.expects("and follows keys", user.reads(".toolbar small"), ["16, 22 at 16×"]);
    user.presses("p");
    user.sees(".stage")[0].dispatchEvent(new PointerEvent("pointermove"));
    user.expects("a pinned zoom ignores the pointer", user.reads(".toolbar small"), ["16, 22 at 16×"]);
    user.presses("z", "o");
    user.expects("zoom and outlines can be hidden", user.sees(".loupes, .outlines").length, 0);

    user.presses("ArrowRight");
    const { clipPath } = getComputedStyle(user.sees(".stage figure")[1]);
    user.expects("the slider moves", clipPath, "inset(0px 0px 0px 55%)");
    user.presses("3");
    user.enters("[type=range]", "0.25");
    user.expects("the overlay has a control", getComputedStyle(user.sees(".stage img")[1]).opacity, "0.75");
    user.presses("f");
    await user.waits(500);
    user.expects("flicker alternates", captions(), ["Golden"]);
    await user.waits(450);
    user.expects("and back", captions(), ["Golden", "Capture"]);
    user.presses("6", "j");
    user.expects("a mode outlasts the checkpoint", [captions(), await user.waitsForPictures()], [["Heat map"], [64]]);

    user.expects("the map has each tile seen", user.sees(".tile-map rect").length, 5);
    user.focuses(".tile-map rect");
    user.presses("Enter");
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
    user.enters("input", "doodads world\\oak");
    user.expects("and layers, and either slash", listed(), 125);
    user.enters("[aria-label=cause]", "");
    user.presses("Escape");
    user.expects("Escape ends the search", [listed(), location.hash], [500, "#view49"]);

    location.hash = "nowhere";
    await user.waits(10);
    user.expects("an unknown name opens no other", user.reads("main"), ["This run has no checkpoint named nowhere."]);
    location.hash = "view1?status=fail";
    await user.waits(10);
    location.hash = "view0?tag=even";
    await user.waits(10);
    history.back();
    while (chosen() !== "view1") await user.waits(10);
    await user.waits(10);
    const tag = document.querySelector("[name=tag] :checked")?.textContent;
    user.expects("Back restores the filters and their controls",
        [listed(), user.reads(".filters [aria-pressed=true]"), tag],
        [125, ["125 fail"], "Any tag"]);

    location.hash = "view497";
    await user.waits(10);
    user.expects("an address names a checkpoint", user.reads("h2"), ["view497failodd"]);
    user.presses("?");
    user.expects("help opens", user.sees("dialog").length, 1);
});
