//! Tables, as people's programs save them.

use formats::{ErrorKind, Format, Pos, Tile};

use crate::{assert_refused, decode, resaved};

#[test]
fn ordinary_forms_of_a_table_all_read_alike() {
    for text in [
        "1,2,3\n4,5,0\n",
        "1;2;3\r\n4;5;0",
        "1\t2\t3\r4\t5\t0\r",
        "1|2|3\n4|5|0",
        "  1   2 3\n  4   5 0\n",
        "1, 2, 3,\n4, 5, 0,\n",
        "\u{feff}\"1\",\"2\",\"3\"\n\"4\",\"5\",\"0\"\n",
        "\n1,2,3\n,,\n\n4,5,0\n,,\n",
        ",,,,\n,1,2,3,\n,4,5,0,\n",
        "1,0;2,0;3,0\n4,0;5,0;0,0\n",
        "sep=;\n1;2;3\n4;5;0\n",
        "2026,,\n1,2,3\n4,5,0\n",
        "\"Crypt, level 2\",,\nx0,x1,x2\n1,2,3\n4,5,0\n",
        "Crypt; level 2\n\n1,2,3\n4,5,0\n",
        "# 3 2\n1.0e+00 2.0e+00 3.0e+00\n4.0e+00 5.0e+00 0.0e+00\n# end\n",
        "1,2,-2147483645\n1073741828,5,-1\n",
    ] {
        let loaded = decode(text, Format::Csv).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(loaded.map().rows().collect::<Vec<_>>(), ["#S.", "+B "], "{text:?}");
    }
}

#[test]
fn a_bad_cell_is_located_even_in_the_first_row() {
    for (text, shown, place, line_and_column) in [
        ("1,x,3\n4,5,0", "\"x\"", Pos::new(1, 0), (1, 3)),
        ("1;2;3\n4,5,0", "\"1;2;3\"", Pos::new(0, 0), (1, 1)),
        ("0,#,#,#,0\n1,1,1,1,1", "\"#\"", Pos::new(1, 0), (1, 3)),
        ("Title\n\n1,2,3\n4,5,8", "\"8\"", Pos::new(2, 1), (4, 5)),
        ("1,2,3\n4,2.5,0", "\"2.5\"", Pos::new(1, 1), (2, 3)),
        ("1,2,3\n-2,5,0", "\"-2\"", Pos::new(0, 1), (2, 1)),
        ("1,2,3\n4,,0", "empty cell", Pos::new(1, 1), (2, 4)),
        ("1,0,\n,5,0", "empty cell", Pos::new(0, 1), (2, 2)),
    ] {
        let error = assert_refused(text, Format::Csv, shown);
        assert_eq!(
            (error.tiles(), error.line_and_column()),
            (&[place][..], Some(line_and_column)),
            "{text:?}"
        );
    }
}

#[test]
fn what_is_no_table_of_tiles_is_named() {
    assert_refused("1,2,3\n4,5\n", Format::Csv, "2 cells, but the first has 3");
    assert_refused("name,age\nAda,x\n", Format::Csv, "no table");
    assert_refused(",0,1,2,3,4,5,6,7,8\n0,1,1,1,1,1,1,1,1,1\n", Format::Csv, "without a header and an index");
    for text in ["1,".repeat(8193), "1\n".repeat(8193)] {
        assert_eq!(assert_refused(text, Format::Csv, "8192 tiles a side").kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn saving_over_a_table_keeps_its_title_and_separator() {
    let folder = tempfile::tempdir().unwrap();
    let (path, copy) = (folder.path().join("crypt.csv"), folder.path().join("copy.csv"));
    std::fs::write(&path, "Crypt;\n1;2\n3;4\n").unwrap();
    let loaded = formats::load(&path).unwrap();
    let mut map = loaded.map().clone();
    map.set(Pos::ZERO, Tile::Boss);
    for (path, expected) in [(path, "Crypt;\n5;2\n3;4\n"), (copy, "5,2\n3,4\n")] {
        formats::save_with(&map, &path, &loaded.save_options()).unwrap();
        assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
    }
}

#[test]
fn blank_cells_are_void_in_a_table_that_never_writes_it() {
    for text in [
        ",,,\n,1,,3\n,,4,\n,,,\n",
        ";;;\r\n;1;;3\r\n;;4;\r\n;;;",
        "\t\t\t\n\t1\t\t3\n\t\t4\t\n\t\t\t\n",
        "Crypt,,,\n,,,\n,1,,3\n,,4,\n,,,\n\n",
        "\"\",\"\",\"\",\"\"\n\"\",\"1\",\"\",\"3\"\n\"\",\"\",\"4\",\"\"\n\"\",\"\",\"\",\"\"\n",
        ",\n,1,,3\n,,4\n,\n",
    ] {
        let loaded = decode(text, Format::Csv).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(loaded.map().rows().collect::<Vec<_>>(), ["    ", " # .", "  + ", "    "], "{text:?}");
        assert!(loaded.notes()[0].contains("blank cells were read as void"));
    }
}

#[test]
fn a_saved_table_keeps_its_way_of_writing_each_cell() {
    for (old, changes, new) in [
        (",,\n,1,3\n", vec![(1, 1, Tile::Void), (0, 0, Tile::Door)], "4,,\n,,3\n"),
        (",1,3\n,4\n", vec![(2, 1, Tile::Wall)], ",1,3\n,4,1\n"),
        (",,,\n,\"2\", 1.0,0\n", vec![(0, 0, Tile::Wall), (1, 0, Tile::Floor)], ",,,\n,\"1\", 3.0,0\n"),
        // With the only 0 gone, the padding would be read as void, so it has to go.
        (",,,\n,0,1,\n", vec![(0, 0, Tile::Floor)], "3,1\n"),
        ("# ids\n-1 1\n0 1\n# end\n", vec![(1, 1, Tile::Boss)], "# ids\n-1 1\n0 5\n# end\n"),
    ] {
        let saved = resaved(old, Format::Csv, |map| {
            changes.iter().for_each(|&(x, y, tile)| map.set(Pos::new(x, y), tile))
        });
        assert_eq!(String::from_utf8(saved.unwrap()).unwrap(), new);
    }
}

#[test]
fn a_title_in_a_windows_code_page_is_saved_as_it_was() {
    let saved = resaved(b"Verlie\xdf\r\n0;1\r\n", Format::Csv, |map| map.set(Pos::new(1, 0), Tile::Floor));
    assert_eq!(saved.unwrap(), b"Verlie\xdf\r\n0;3\r\n");
}
