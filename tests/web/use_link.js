// The report is that of madeUpReport(500), opened by a link with filters and ticks, in a window of 800 by 650.

user.visits(async () => {
    const boxOf = (/** @type {string} */ selector) => user.sees(selector)[0].getBoundingClientRect();
    await user.waitsForPictures();

    user.expects("the link names the checkpoint", user.reads("h2"), ["view401failodd"]);
    user.expects("and the filters", document.querySelectorAll(".row").length, 125);
    user.expects("which show", [user.reads(".filters [aria-pressed=true]"), document.querySelector("input")?.value],
        [["125 fail"], "oak"]);
    user.expects("and the ticks", user.reads(".approval code")[0].match(/view\d+/g), ["view5", "view2"]);

    const list = boxOf(".list"), row = boxOf(".row[aria-current]"), stage = boxOf(".stage");
    const main = user.sees("main")[0];
    user.expects("its row is in sight", row.top >= list.top - 1 && row.bottom <= list.bottom + 1, true);
    user.expects("among others", list.height >= 2.5 * row.height, true);
    user.expects("the picture is beside the list", stage.left >= list.right && stage.width >= 400, true);
    user.expects("and starts within the window", stage.top < innerHeight, true);
    user.expects("nothing is too wide",
        [document.documentElement.scrollWidth <= innerWidth, main.scrollWidth <= main.clientWidth], [true, true]);
});
