use level::kit::Kit;
use level::kit::syntax::{MAX_TEXT_BYTES, Node};

use crate::{mistake, read};

#[test]
fn the_built_in_kit_is_what_its_source_reads_as() {
    let built_in = Kit::built_in();
    assert!(read(&built_in.source().text).is_built_in());
    assert!(!read("(version: 1)").is_built_in());
}

#[test]
fn a_mistake_has_its_place_and_what_was_meant() {
    assert_eq!(
        mistake("\u{feff}// é\r\n( /* é */ verison: 1)"),
        "2:11: there is no field `verison`; did you mean `version`?"
    );
    assert_eq!(mistake("(version: 1, Version: 1)"), "1:14: `Version` is given twice; remove one");
    assert!(mistake("(version: 2, novelty: 1)").starts_with("1:11: this kit is of version 2"));
    assert!(mistake("( /* nothing */ )").starts_with("1:1: the kit has no `version`"));
    let no_comma = mistake("(\n  version: 1\n  enemies: {},\n)");
    assert!(no_comma.starts_with("3:3: ") && no_comma.contains("comma"), "{no_comma}");
}

#[test]
fn huge_or_deep_text_is_refused() {
    assert!(mistake(&" ".repeat(MAX_TEXT_BYTES + 1)).contains("at most 512 KiB"));
    for opening in ["[", "(a:", "{1:", "Some(", "("] {
        assert!(mistake(&opening.repeat(50_000)).contains("nested too deeply"), "{opening}");
    }
    Node::root(&format!("{}1{}", "(a:[".repeat(5), "])".repeat(5))).unwrap();
}

#[test]
fn values_are_read_in_the_ways_that_people_write_them() {
    let node = |text| Node::root(text).unwrap();
    for spelling in ["\"keep away\"", "KeepAway", "keep_away // why\n"] {
        assert_eq!(node(spelling).choice("way", &["chase", "keep_away"]), Ok(1));
    }
    assert_eq!(node("3.0").whole(0..=5), Ok(3));
    assert_eq!(node("\"#ff8000\"").color(), Ok([255, 128, 0]));
    assert_eq!(node(r#""art\\bat.png""#).image_name().unwrap(), "art/bat.png");
    let entries = node("{\"b\": 1 /* one */, a: ()}").entries().unwrap();
    assert_eq!((entries[0].value.as_written(), entries[1].name.as_str()), ("1", "a"));
    assert!(entries[1].value.fields(&[]).is_ok());
    for bad in ["NaN", "inf", "-1", "1e99", "\"2\""] {
        assert!(node(bad).number(0.0..=9.0).is_err(), "{bad}");
    }
}
