use level::kit::syntax::Node;
use level::kit::{BuiltInSprite, KitError, Picture, SheetSprite, SpriteDef, SpritePose};

fn sprite(text: &str) -> Result<SpriteDef, KitError> {
    SpriteDef::read(Node::root(text)?)
}

fn sheet(text: &str) -> SheetSprite {
    let Picture::Sheet(sheet) = sprite(text).unwrap().picture else { panic!("{text} is built in") };
    sheet
}

#[test]
fn a_built_in_sprite_is_named() {
    assert_eq!(sprite("\"dark skeleton\""), Ok(BuiltInSprite::DarkSkeleton.into()));
    assert_eq!(sprite("(built_in: \"slime\", tint: \"#010203\")").unwrap().tint, Some([1, 2, 3]));
    assert_eq!(sprite("\"slim\"").unwrap_err().help.unwrap(), "did you mean `slime`?");
}

#[test]
fn a_bare_image_is_a_strip_of_squares() {
    let strip = sheet("\"bat.png\"");
    assert_eq!(strip.frame(SpritePose::Walk, 0.2, [96, 32]), Some([32, 0, 32, 32]));
    assert_eq!(strip.frame(SpritePose::Walk, 0.2, [0, 0]), None);
}

#[test]
fn frames_run_on_from_their_place_and_stay_inside_the_image() {
    let bat =
        sheet("(image: \"a.png\", size: (16, 8), at: (1, 1), idle: [0], walk: (frames: [0, 2], rate: 1))");
    assert_eq!(bat.frame(SpritePose::Attack, 1.0, [48, 24]), Some([16, 8, 16, 8]));
    assert_eq!(bat.frame(SpritePose::Leap, 1.0, [48, 24]), Some([0, 16, 16, 8]));
    assert_eq!(bat.frame(SpritePose::Walk, 1.0, [48, 16]), None);
}

#[test]
fn a_sprite_is_written_as_it_was_read() {
    for ron in [
        r#""slime""#,
        r#""art/bat.png""#,
        r#"(image: "bat")"#,
        r##"(built_in: "knight", tint: "#ff0080", scale: 1.5)"##,
        r#"(image: "bat.png", size: (32, 16), at: (1, 2), idle: [0, 1], leap: (frames: [5], rate: 2.5))"#,
    ] {
        assert_eq!(SpriteDef::read(Node::root(ron).unwrap()).unwrap().to_ron(), ron);
    }
}
