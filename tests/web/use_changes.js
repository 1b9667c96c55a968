// The page is that of a review with two views. An oak moved in the first, and a texture changed that no view shows.

user.visits(async () => {
    user.expects("the page opens on all the changes", user.reads("h2"), ["All changes"]);
    user.expects("with a row for each", user.reads("main .changes .badge:not(.fail)"), ["moved", "texture"]);
    user.expects("and says why one has no view", user.reads("main .changes small"), ["no place on the map shows it"]);
    user.expects("and what the suite misses", user.reads("main .changes .badge.fail"), ["not seen"]);

    const map = user.sees("main .overview image")[0].getBoundingClientRect();
    const pin = user.sees("main .pin")[0].getBoundingClientRect();
    const shares = [(pin.left + pin.width / 2 - map.left) / map.width,
                    (pin.top + pin.height / 2 - map.top) / map.height];
    user.expects("the pin is where the oak stands", shares.map((share) => share.toFixed(2)), ["0.25", "0.75"]);

    user.focuses("main .pin");
    user.presses("Enter");
    user.expects("the pin opens its view", user.reads("h2")[0].startsWith("view1"), true);
    user.expects("before and after", (await user.waitsForPictures()).slice(0, 2), [64, 64]);
    user.expects("with a place to teleport to", user.reads("main code"), [".go xyz -400.0 -133.3 12.0"]);
    user.expects("and nothing to approve", user.sees(".approval, .entry input").length, 0);
});
