// The sweep was given the origin, and its landmarks were seen from 8 yards behind that and 3 above.

user.visits(async () => {
    user.expects("where the eye is", user.reads(".eye"), [
        "Position -8, 0, 3. The eye is 8.5 yards from the position given: 8.0 behind, 0.0 to the right and 3.0 above.",
    ]);
    user.expects("ready to paste", user.reads(".copyable code"),
        ['"position": [-8, 0, 3], "pose": {"yaw": 0, "pitch": 0, "fov": 60}']);
    user.presses("j");
    user.expects("a pose of the grid keeps the given eye", user.reads(".eye"), []);
});
