//! NumPy arrays.

use formats::{ErrorKind, Format, Map, Pos, SaveOptions, Tile};

use crate::{assert_refused, decode, encode, fixture, resaved, sample};

fn array(descr: &str, fortran_order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': {fortran_order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00".as_slice(), &(header.len() as u16).to_le_bytes(), header.as_bytes(), data].concat()
}

#[test]
fn a_new_file_is_byte_for_byte_what_numpy_writes() {
    assert_eq!(encode(&sample(), Format::Npy), std::fs::read(fixture("i8.npy")).unwrap());
}

#[test]
fn saving_an_opened_file_keeps_its_integer_type() {
    let encoded_again = |name| {
        let loaded = formats::load(fixture(name)).unwrap();
        formats::encode(loaded.map(), Format::Npy, &loaded.save_options()).unwrap()
    };
    assert_eq!(encoded_again("u1.npy"), std::fs::read(fixture("u1.npy")).unwrap());
    assert!(
        encoded_again("fortran-big-i4.npy")[10..].starts_with(b"{'descr': '>i4', 'fortran_order': False")
    );
    assert_eq!(encoded_again("f2.npy"), encode(&sample(), Format::Npy));
}

#[test]
fn every_integer_type_comes_back() {
    for name in ["u1", "i1", "<i2", ">u2", "int32", ">u4", "UINT64", ">i8"] {
        let bytes =
            formats::encode(&sample(), Format::Npy, &SaveOptions::default().dtype(name.parse().unwrap()));
        assert_eq!(decode(bytes.unwrap(), Format::Npy).unwrap().into_map(), sample(), "{name}");
    }
    assert!(["f8", "int12", "i3", ""].iter().all(|name| name.parse::<formats::Dtype>().is_err()));
}

#[test]
fn a_value_that_is_no_tile_is_located() {
    let cases: [(&str, &[u8], &str); 6] = [
        ("'|u1'", &[8], "8 at"),
        ("'|i1'", &[0xff], "-1 at"),
        ("'<i2'", &259i16.to_le_bytes(), "259 at"),
        ("'>u8'", &(1u64 << 56).to_be_bytes(), "72057594037927936 at"),
        ("'<f4'", &2.5f32.to_le_bytes(), "2.5 at"),
        ("'<f8'", &f64::NAN.to_le_bytes(), "NaN at"),
    ];
    for (descr, value, shown) in cases {
        let data = [&vec![0; 4 * value.len()], value, &vec![0; value.len()]].concat();
        for (order, place) in [("False", Pos::new(1, 1)), ("True", Pos::new(0, 2))] {
            assert_eq!(
                assert_refused(array(descr, order, "(2, 3)", &data), Format::Npy, shown).tiles(),
                [place]
            );
        }
    }
}

#[test]
fn a_large_array_is_put_together_in_order_and_its_first_fault_found() {
    let map = Map::from_fn(1100, 1000, |pos| Tile::ALL[((pos.x * 3 + pos.y) % 7) as usize]).unwrap();
    let mut bytes = encode(&map, Format::Npy);
    assert!(decode(&bytes, Format::Npy).unwrap().into_map() == map);
    for x in [1099, 900, 4] {
        bytes[128 + 8 * (x * 1000 + 7)] = 9;
        assert_eq!(assert_refused(&bytes, Format::Npy, "9 at").tiles(), [Pos::new(x as i32, 7)]);
    }
}

#[test]
fn an_array_that_is_no_map_is_refused_with_its_cause() {
    let nested = format!("{}{}", "[".repeat(30), "]".repeat(30));
    for (bytes, cause) in [
        (array("'|u1'", "False", "(6,)", &[0; 6]), "1-D"),
        (array("'|u1'", "False", "(1, 2, 3)", &[0; 6]), "3-D"),
        (array("'|u1'", "False", "(0, 3)", &[]), "no tiles"),
        (array("'|u1'", "False", "(2, 3)", &[0; 5]), "cut short"),
        (array("'|O'", "False", "(2, 3)", &[]), "pickled"),
        (array("'<U1'", "False", "(2, 3)", &[]), "not tile ids"),
        (array(&nested, "False", "(2, 3)", &[]), "nested"),
        (b"PK\x03\x04".to_vec(), ".npz"),
        (b"\x80\x04\x95".to_vec(), "pickle"),
        (b"\x93NUMPY\x04\x00".to_vec(), "version 4"),
    ] {
        assert_refused(bytes, Format::Npy, cause);
    }
}

#[test]
fn limits_are_checked_before_allocating() {
    for bytes in [array("'<i8'", "False", "(8193, 1)", &[]), b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec()] {
        assert_eq!(assert_refused(bytes, Format::Npy, "the limit is").kind(), ErrorKind::TooLarge);
    }
    assert_eq!(
        decode(array("'|u1'", "False", "(8192, 1)", &[3; 8192]), Format::Npy).unwrap().map().width(),
        8192
    );
}

#[test]
fn changing_a_column_leaves_its_twin_alone() {
    let mut map = decode(array("'|u1'", "False", "(3, 1)", &[1; 3]), Format::Npy).unwrap().into_map();
    map.set(Pos::new(1, 0), Tile::Floor);
    assert_eq!(map.rows().collect::<Vec<_>>(), ["#.#"]);
}

#[test]
fn a_header_as_python_2_wrote_it_is_read() {
    for descr in ["'|u1'", "u'|u1'"] {
        let map = decode(array(descr, "False", "(2L, 1L)", &[1, 3]), Format::Npy).unwrap().into_map();
        assert_eq!(map.rows().collect::<Vec<_>>(), ["#."]);
    }
}

#[test]
fn a_second_array_is_passed_over_with_a_note_and_outlasts_a_save() {
    let second = array("'|u1'", "False", "(3,)", &[9, 9, 9]);
    let both = [encode(&sample(), Format::Npy), second.clone()].concat();
    let loaded = decode(&both, Format::Npy).unwrap();
    assert!(*loaded.map() == sample() && loaded.notes()[0].contains("only the first array"));

    let wider = Map::new(20, 3).unwrap();
    let saved = resaved(&both, Format::Npy, |map| *map = wider.clone()).unwrap();
    assert_eq!(saved, [encode(&wider, Format::Npy), second].concat());
}
