use fleetgen::{Dataset, Draw, Rules, open};

#[test]
fn ship_by_ship_placement_fails_and_ours_passes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boards.npy");
    let p_value = |draw| {
        let builder = Dataset::builder(Rules::classic()).boards(200_000).seed(1).force(true);
        builder.draw(draw).build().unwrap().write(&path).unwrap();
        open([&path]).unwrap().stats().unwrap().uniform_p_value.unwrap()
    };
    assert!(p_value(Draw::Sequential) < 1e-6);
    assert!(p_value(Draw::Uniform) > 0.05 && p_value(Draw::Unique) > 0.05);
}
