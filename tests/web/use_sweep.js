// The grid is yaw 0, 10 and 20 by pitch 0 and 5, and the reference was taken at yaw 10, pitch 0.

user.visits(async () => {
    user.expects("the best comes first", user.reads("h2"), ["yaw 10 · pitch 0 · fov 60"]);
    user.expects("ready to paste", user.reads(".copyable code"), ['"pose": {"yaw": 10, "pitch": 0, "fov": 60}']);
    user.expects("over the reference, which lies outside the folder", await user.waitsForPictures(), [96, 96]);
    user.expects("half transparent", getComputedStyle(user.sees(".stage img")[1]).opacity, "0.5");
    user.expects("the map has every pose", user.sees(".score-map rect").length, 6);
    user.clicks(".score-map rect", 4);
    user.presses("j");
    user.expects("the map and the keys choose a pose", user.reads(".row[aria-current] small")[0].slice(0, 2), "#6");
});
